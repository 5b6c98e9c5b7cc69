package inquest.source.live;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import java.util.Locale;

/**
 * One thing that the user asks a workspace about.
 *
 * @param window the time of interest, for a subject that lives long; {@link TimeWindow#ALL} for whatever is kept
 */
public record Subject(Kind kind, String id, TimeWindow window) {

    /** What an id names. */
    public enum Kind {
        RUN("\\d{1,19}", "a number"),
        CLUSTER("\\w[\\w-]{0,99}", "like 0325-020011-abcd1234"),
        PIPELINE("\\w[\\w-]{0,99}", "letters, digits and dashes");

        private final String pattern;
        private final String shape;

        Kind(String pattern, String shape) {
            this.pattern = pattern;
            this.shape = shape;
        }

        /** What its ids match in full, in Java and in DuckDB alike. */
        public String pattern() {
            return pattern;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Subject run(String id) {
        return new Subject(Kind.RUN, id, TimeWindow.ALL);
    }

    public static Subject cluster(String id) {
        return new Subject(Kind.CLUSTER, id, TimeWindow.ALL);
    }

    public static Subject pipeline(String id) {
        return new Subject(Kind.PIPELINE, id, TimeWindow.ALL);
    }

    public Subject during(TimeWindow time) {
        return new Subject(kind, id, time);
    }

    /** Throws unless a workspace could have such an id. One that passes is safe in an address and a file's name. */
    public Subject checked() {
        if (!id.matches(kind.pattern)) {
            throw InquestException.input(
                    "\"" + id + "\" is not the id of a " + kind.id() + ", which is " + kind.shape + ".");
        }
        return this;
    }

    /** Such as "run 42". */
    public String title() {
        return kind.id() + " " + id;
    }
}
