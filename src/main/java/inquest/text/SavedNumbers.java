package inquest.text;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as spreadsheets and other tools save them, where that takes no guess. */
public final class SavedNumbers {
    /** Digits, grouped or not, and perhaps a fraction of zeros. */
    private static final Pattern WHOLE =
            Pattern.compile("([+-]?(?:\\d+|[1-9]\\d{0,2}([,.'’\\h])\\d{3}(?:\\2\\d{3})*))(?:(?!\\2)[.,]0+)?");

    /** One and a bit, or over a thousand. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

    private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
    private static final Pattern SCIENTIFIC = Pattern.compile("[+-]?\\d(?:\\.\\d+)?[eE]\\+?\\d\\d?");

    /** Digits, grouped or not, and a fraction after a point or a comma. */
    private static final Pattern FRACTIONAL =
            Pattern.compile("([+-]?(?:\\d+|[1-9]\\d{0,2}([,.'’\\h])\\d{3}(?:\\2\\d{3})*))(?:(?!\\2)[.,](\\d+))?");

    private SavedNumbers() {}

    /** A number that may have a fraction, with a point; null if it is none, or could be two as 1,234 could. */
    public static @Nullable String toDecimal(String text) {
        String number = text.strip();
        Matcher parts = FRACTIONAL.matcher(number);
        return THOUSANDS.matcher(number).matches() || !parts.matches()
                ? null
                : parts.group(1).replaceAll("[^-\\d]", "") + (parts.group(3) == null ? "" : "." + parts.group(3));
    }

    /** The number's plain digits, or null if the text is no whole number, could be two, or has lost digits. */
    public static @Nullable String toDigits(String text) {
        String number = text.strip();
        if (isAmbiguous(number)) {
            return null;
        }
        if (THOUSANDS.matcher(number).matches()) {
            return number.replace(",", "");
        }
        if (SCIENTIFIC.matcher(number).matches()) {
            BigDecimal value = new BigDecimal(number);
            return value.scale() >= 0 && value.stripTrailingZeros().scale() <= 0
                    ? value.toBigInteger().toString()
                    : null;
        }
        Matcher whole = WHOLE.matcher(number);
        return whole.matches() ? whole.group(1).replaceAll("[^-\\d]", "") : null;
    }

    public static boolean isAmbiguous(String text) {
        return AMBIGUOUS.matcher(text.strip()).matches();
    }
}
