package inquest.question;

import inquest.model.InquestException;
import inquest.source.live.CatalogObject.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter as typed: terms that must all hold. It knows no view; {@link Conditions} gives the terms their meaning. */
public record Filter(String text, List<Term> terms) {
    public static final Filter NONE = parse("");

    /** The operator that minds case. */
    static final String EXACTLY = ":=";

    /** {@code tag:KEY} names a field too. */
    private static final Pattern FIELD =
            Pattern.compile("((?i:tag):[^\\s:\"]+(?=:)|[A-Za-z_][A-Za-z_0-9]*)(:=|:|>=|<=|>|<)");

    /**
     * One term.
     *
     * @param field empty for a search of the text
     * @param start where it starts in the filter's text
     */
    public record Term(boolean negated, String field, String operator, List<Value> values, int start, int end) {
        public boolean isSearch() {
            return field.isEmpty();
        }
    }

    /** In a quoted value, {@code *} is no wildcard. */
    public record Value(String text, boolean quoted) {}

    /** A mistake in one stretch of a filter. */
    public static final class Mistake extends InquestException {
        private final int start;
        private final int end;

        Mistake(String message, int start, int end) {
            super(Kind.INPUT, message);
            this.start = start;
            this.end = end;
        }

        public int start() {
            return start;
        }

        public int end() {
            return end;
        }
    }

    public static Filter parse(String text) {
        return new Filter(text, new Parser(text).terms());
    }

    /** The term that matches exactly this value, or rows that have none. */
    public static String term(String field, @Nullable Object value) {
        return value == null ? "-" + field + ":*" : field + ":" + quote(value.toString());
    }

    /** The text as one value or search phrase. */
    public static String quote(String text) {
        return text.matches("[^\\s\",*:<>=-][^\\s\",*:<>]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    /** Whether one of the terms is written exactly so. */
    public boolean has(String term) {
        return terms.stream().anyMatch(present -> written(present).equals(term));
    }

    /** The text with this term added, or taken away if it is there. */
    public String toggle(String term) {
        Stream<String> others = terms.stream().map(this::written).filter(present -> !present.equals(term));
        return (has(term) ? others : Stream.concat(others, Stream.of(term))).collect(Collectors.joining(" "));
    }

    public boolean searches() {
        return terms.stream().anyMatch(Term::isSearch);
    }

    private String written(Term term) {
        return text.substring(term.start(), term.end());
    }

    private static final class Parser {
        private final String text;
        private int position;

        Parser(String text) {
            this.text = text;
        }

        List<Term> terms() {
            List<Term> terms = new ArrayList<>();
            while (position < text.length()) {
                if (endsTerm(position)) {
                    position++;
                } else {
                    terms.add(term());
                }
            }
            return terms;
        }

        private Term term() {
            int start = position;
            boolean negated = text.charAt(position) == '-' && !endsTerm(position + 1);
            position += negated ? 1 : 0;
            Matcher field = FIELD.matcher(text).region(position, text.length());
            if (!field.lookingAt()) {
                return new Term(negated, "", "", List.of(value(start, false)), start, position);
            }
            position = field.end();
            List<Value> values = new ArrayList<>(List.of(value(start, true)));
            while (!endsTerm(position)) {
                position++;
                values.add(value(start, true));
            }
            return new Term(negated, field.group(1), field.group(2), values, start, position);
        }

        private Value value(int termStart, boolean inList) {
            int start = position;
            if (!text.startsWith("\"", position)) {
                while (!endsValue(position, inList)) {
                    position++;
                }
                if (position == start) {
                    throw new Mistake("A value is missing.", termStart, position);
                }
                return new Value(text.substring(start, position), false);
            }
            // A doubled quote stands for one.
            do {
                position = text.indexOf('"', position + 1) + 1;
                if (position == 0) {
                    throw new Mistake("A quote is not closed.", start, text.length());
                }
            } while (text.startsWith("\"", position));
            if (!endsValue(position, inList)) {
                throw new Mistake(
                        "Put a space after a closing quote. Inside quotes, write \"\" for a quote.", start, position);
            }
            return new Value(text.substring(start + 1, position - 1).replace("\"\"", "\""), true);
        }

        private boolean endsValue(int index, boolean inList) {
            return endsTerm(index) || (inList && text.charAt(index) == ',');
        }

        private boolean endsTerm(int index) {
            return index >= text.length() || Character.isWhitespace(text.charAt(index));
        }
    }
}
