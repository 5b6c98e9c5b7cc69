package inquest.source.logs;

import inquest.text.StackTraces;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The time and the level that start a line. It is read from bytes, since a large log has millions.
 *
 * @param millis since 1970, or {@link #NO_TIME}; a time that names no offset is UTC
 * @param length the bytes before the message
 * @param isSparks whether it is in the layout of Spark's log4j
 */
record LineHead(long millis, Level level, int length, boolean isSparks) {
    static final long NO_TIME = Long.MIN_VALUE;
    static final LineHead NONE = new LineHead(NO_TIME, Level.NONE, 0, false);

    /** A thread's and a logger's name may stand between the time and the level. */
    private static final int LEVEL_WITHIN = 80;

    private static final byte ESCAPE = 0x1b;

    private static final Pattern BARE_LEVEL =
            Pattern.compile("\\[?([A-Z]{4,8})[]: ]|(?i:(error|warning|fatal)):|([EW]): ");
    /** The last words of Python, the JVM, a shell script and curl, which name no level. */
    private static final Pattern FAILURE = Pattern.compile("(?:[A-Z]\\w*)?(?:Error|Exception): |Fatal Python error: "
            + "|# A fatal error has been detected|# There is insufficient memory"
            + "|\\S++(?<=:) line \\d+: (?!warning)|curl: \\(\\d+\\) ");

    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final Pattern C_TIME = Pattern.compile(
            "[MTWFS][a-z]{2} ([A-Z][a-z]{2}) ([ \\d]\\d) (\\d\\d:\\d\\d:\\d\\d) (?:UTC |GMT )?(\\d{4}) ?");

    boolean hasTime() {
        return millis != NO_TIME;
    }

    /** {@link #NONE} unless the line starts with a time. */
    static LineHead timed(byte[] line, int length) {
        LineHead head = plain(line, length);
        for (int i = 0; head.level == Level.NONE && i < Math.min(length, LEVEL_WITHIN); i++) {
            if (line[i] == ESCAPE) {
                byte[] bare = StackTraces.withoutColours(
                                new String(line, 0, Math.min(length, 4 * LEVEL_WITHIN), StandardCharsets.ISO_8859_1))
                        .getBytes(StandardCharsets.ISO_8859_1);
                return plain(bare, bare.length);
            }
        }
        return head;
    }

    private static LineHead plain(byte[] line, int length) {
        if (length >= 24 && line[3] == ' ' && line[7] == ' ' && line[13] == ':') {
            return inCsLayout(new String(line, 0, Math.min(length, 32), StandardCharsets.ISO_8859_1));
        }
        Cursor cursor = new Cursor(line, length);
        cursor.skip('[');
        int yearDigits = cursor.peek(2) == '/' ? 2 : 4;
        long millis = cursor.time(yearDigits);
        if (millis == NO_TIME) {
            return NONE;
        }
        cursor.skipAny("] :|");
        int message = cursor.at;
        for (int first = cursor.skipAny("-[ "); cursor.at < Math.min(length, first + LEVEL_WITHIN); ) {
            int word = cursor.at;
            Level level = cursor.level();
            if (level != Level.NONE && (word == first || cursor.isSetOff(word))) {
                return new LineHead(millis, level, word == first ? cursor.skipAny("] :|") : message, yearDigits == 2);
            }
            cursor.at = Math.max(cursor.at, word + 1);
        }
        return new LineHead(millis, Level.NONE, message, false);
    }

    /** The level of a line with no time, as Python's logging, pip, apt and the shell's tools write it. */
    static Level bareLevel(String line) {
        Matcher bare = BARE_LEVEL.matcher(line);
        if (!bare.lookingAt()) {
            return FAILURE.matcher(line).lookingAt() ? Level.ERROR : Level.NONE;
        }
        if (bare.group(3) != null) {
            return bare.group(3).equals("E") ? Level.ERROR : Level.WARN;
        }
        return Level.of(bare.group(1) != null ? bare.group(1) : bare.group(2).toUpperCase(Locale.ROOT));
    }

    /** Such as "Wed Mar 11 21:01:15 2026". */
    private static LineHead inCsLayout(String head) {
        Matcher time = C_TIME.matcher(head);
        if (!time.lookingAt() || MONTHS.indexOf(time.group(1)) % 3 != 0) {
            return NONE;
        }
        int month = MONTHS.indexOf(time.group(1)) / 3 + 1;
        byte[] iso = (time.group(4) + (month < 10 ? "-0" : "-") + month + "-"
                        + time.group(2).replace(' ', '0') + " " + time.group(3))
                .getBytes(StandardCharsets.ISO_8859_1);
        long millis = new Cursor(iso, iso.length).time(4);
        return millis == NO_TIME ? NONE : new LineHead(millis, Level.NONE, time.end(), false);
    }

    private static final class Cursor {
        private final byte[] line;
        private final int length;
        private int at;

        Cursor(byte[] line, int length) {
            this.line = line;
            this.length = length;
        }

        long time(int yearDigits) {
            int year = digits(yearDigits);
            int month = year >= 0 && (skip('/') || skip('-')) ? digits(2) : -1;
            int day = month >= 1 && month <= 12 && (skip('/') || skip('-')) ? digits(2) : -1;
            int hour = day >= 1 && (skip(' ') || skip('T')) ? digits(2) : -1;
            int minute = hour >= 0 && hour < 24 && skip(':') ? digits(2) : -1;
            int second = minute >= 0 && minute < 60 && skip(':') ? digits(2) : -1;
            year += yearDigits == 2 ? 2000 : 0;
            if (second < 0
                    || second > 59
                    || year < 1970
                    || day > Month.of(month).length(Year.isLeap(year))) {
                return NO_TIME;
            }
            long seconds = LocalDate.of(year, month, day).toEpochDay() * 86_400 + hour * 3_600L + minute * 60L + second;
            return seconds * 1_000 + fraction() - offsetMinutes() * 60_000L;
        }

        /** Reads a word. In brackets, any case will do. */
        Level level() {
            int start = at;
            while (Character.isLetterOrDigit(peek(0)) || peek(0) == '_') {
                at++;
            }
            if (at - start < 4 || at - start > 8) {
                return Level.NONE;
            }
            String word = new String(line, start, at - start, StandardCharsets.ISO_8859_1);
            return Level.of(line[start - 1] == '[' ? word.toUpperCase(Locale.ROOT) : word);
        }

        /** Whether the word that starts here is a field of its own, and not a part of a sentence. */
        boolean isSetOff(int word) {
            int before = word - 1;
            while (line[before] == ' ') {
                before--;
            }
            return "[]|}".indexOf(line[before]) >= 0 || (line[before] == '-' && line[before - 1] == ' ');
        }

        int peek(int ahead) {
            return at + ahead < length ? line[at + ahead] & 0xff : 0;
        }

        boolean skip(char sign) {
            boolean isThere = peek(0) == sign;
            at += isThere ? 1 : 0;
            return isThere;
        }

        int skipAny(String signs) {
            while (signs.indexOf(peek(0)) >= 0) {
                at++;
            }
            return at;
        }

        private int fraction() {
            int millis = 0;
            if (isDigit(peek(1)) && (skip('.') || skip(','))) {
                for (int weight = 100; isDigit(peek(0)); weight /= 10) {
                    millis += weight * (line[at++] - '0');
                }
            }
            return millis;
        }

        private int offsetMinutes() {
            int start = at;
            if (skip('Z')) {
                return 0;
            }
            skip(' ');
            int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
            int hours = sign == 0 ? -1 : digits(2);
            skip(':');
            int minutes = hours < 0 || hours > 14 ? -1 : digits(2);
            if (minutes < 0 || minutes % 15 != 0 || isDigit(peek(0))) {
                at = start;
                return 0;
            }
            return sign * (hours * 60 + minutes);
        }

        /** -1 if there are fewer. */
        private int digits(int count) {
            int number = 0;
            for (int i = 0; i < count; i++) {
                if (!isDigit(peek(0))) {
                    return -1;
                }
                number = number * 10 + line[at++] - '0';
            }
            return number;
        }

        private static boolean isDigit(int sign) {
            return sign >= '0' && sign <= '9';
        }
    }
}
