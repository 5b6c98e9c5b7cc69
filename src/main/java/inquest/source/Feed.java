package inquest.source;

import inquest.model.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One native table or API, and how its rows become rows of the common tables.
 *
 * @param id its lasting name in coverage records
 * @param title what the user knows it as
 * @param key the native column that identifies a row
 * @param time the native column that a window applies to
 * @param lag how long after its time a row may still arrive
 * @param grant what to ask an admin for
 * @param marks top-level columns of which a file must have one to be this feed
 * @param foreign top-level columns that show a file to be some other table
 * @param mappings for each topic, a DuckDB SELECT over the typed relation {@code native}
 * @param covers the topics for which a fetch of this feed is evidence
 */
public record Feed(
        String id,
        String title,
        List<NativeColumn> columns,
        String key,
        String time,
        Duration lag,
        String grant,
        Set<String> marks,
        Set<String> foreign,
        Map<Topic, String> mappings,
        Set<Topic> covers) {

    /** A top-level native column. Readers give each as text: nested values as JSON, times as microseconds or ISO. */
    public record Root(String name, Shape shape) {}

    /** What a remote SELECT must do to give a column as text. */
    public enum Shape {
        SCALAR,
        TIME,
        NESTED
    }

    public static Builder named(String id, String title) {
        return new Builder(id, title);
    }

    /** The top-level columns, in the order of a {@link RowSink}'s values. */
    public List<Root> roots() {
        Map<String, Root> roots = new LinkedHashMap<>();
        for (NativeColumn column : columns) {
            for (String path : column.paths()) {
                String root = NativeColumn.rootOf(path);
                Shape shape = !root.equals(path) || column.type().isNested()
                        ? Shape.NESTED
                        : column.type() == NativeColumn.Type.TIME ? Shape.TIME : Shape.SCALAR;
                roots.putIfAbsent(root, new Root(root, shape));
            }
        }
        return List.copyOf(roots.values());
    }

    public NativeColumn column(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Declares a feed. */
    public static final class Builder {
        private final String id;
        private final String title;
        private final List<NativeColumn> columns = new ArrayList<>();
        private final Map<Topic, String> mappings = new EnumMap<>(Topic.class);
        private Duration lag = Duration.ZERO;
        private String grant = "";
        private Set<String> marks = Set.of();
        private Set<String> foreign = Set.of();
        private Set<Topic> covers = Set.of();

        private Builder(String id, String title) {
            this.id = id;
            this.title = title;
        }

        /** Declarations as {@link NativeColumn#parse} reads them, separated by commas. */
        public Builder columns(String declarations) {
            Pattern.compile(",")
                    .splitAsStream(declarations)
                    .map(NativeColumn::parse)
                    .forEach(columns::add);
            return this;
        }

        public Builder lag(Duration lag) {
            this.lag = lag;
            return this;
        }

        public Builder grant(String grant) {
            this.grant = grant;
            return this;
        }

        public Builder marks(String... marks) {
            this.marks = Set.of(marks);
            return this;
        }

        public Builder foreign(String... foreign) {
            this.foreign = Set.of(foreign);
            return this;
        }

        /** Only needed where it differs from the topics that are mapped. */
        public Builder covers(Topic... covers) {
            this.covers = Set.of(covers);
            return this;
        }

        public Builder map(Topic topic, String select) {
            mappings.put(topic, select);
            return this;
        }

        public Feed build(String key, String time) {
            Set<Topic> covered = EnumSet.copyOf(covers.isEmpty() ? mappings.keySet() : covers);
            return new Feed(id, title, List.copyOf(columns), key, time, lag, grant, marks, foreign, mappings, covered);
        }
    }
}
