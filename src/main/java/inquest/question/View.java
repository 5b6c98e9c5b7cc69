package inquest.question;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.store.Db;
import inquest.store.Sql;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A list of fields over some rows.
 *
 * @param noun what one row is called
 * @param measures aggregates that every group has, besides its count and sums
 * @param metrics aggregates that add up over time and over groups, for charts and for what changed; the usual first
 * @param caveats what a reader of an answer must know, such as that its figures are estimates
 */
public record View(
        String name,
        String noun,
        Rows rows,
        List<Field> fields,
        Search search,
        List<Field> measures,
        List<Field> metrics,
        BiFunction<Db, Question, List<String>> caveats) {

    public static final String TAG = "tag:";

    /**
     * Where a view's rows come from.
     *
     * @param topics what they are made of, the main one first
     * @param relation for a question's window and zone; empty if they are just the main topic's table
     * @param time the column that a window applies to; empty if the relation sees to that, or has no time
     * @param key the fields that together identify a row
     * @param order the usual sort of single rows
     * @param groupOrder the usual sort of groups
     */
    public record Rows(
            List<Topic> topics,
            Optional<BiFunction<TimeWindow, ZoneId, Sql>> relation,
            String time,
            List<String> key,
            Optional<Parts> parts,
            String order,
            String groupOrder) {}

    /**
     * Conditions for rows whose figures repeat those of others.
     *
     * @param linked a row is a part of the one that its {@code parent_id} names
     * @param unlinked a row has parts that do not name it, and so adds nothing to a sum
     */
    public record Parts(String linked, String unlinked) {}

    /**
     * What a bare word in a filter means.
     *
     * @param holds the condition that a row holds a searched word
     * @param unsearchable the condition that a row's text is withheld or cut, so that a search may miss it
     */
    public record Search(Function<String, Sql> holds, String unsearchable) {}

    /** Starts a view of the first topic's table. */
    public static Builder named(String name, String noun, Topic... topics) {
        return new Builder(name, noun, List.of(topics));
    }

    /** For rows that were worked out already. {@code searched} is SQL for the text in which words are sought. */
    public static View ofList(Topic topic, String noun, List<Field> fields, String searched) {
        return named(topic.id(), noun, topic)
                .searching(word -> Conditions.contains(searched, word), "false")
                .build(fields);
    }

    public Topic topic() {
        return rows.topics().get(0);
    }

    /** Whether the rows are those of a stored table, and so have row numbers. */
    public boolean isStored() {
        return rows.relation().isEmpty();
    }

    public boolean hasTime() {
        return !rows.time().isEmpty();
    }

    /** What follows FROM. It may hold rows outside the window. */
    public Sql from(TimeWindow window, ZoneId zone) {
        return rows.relation()
                .map(relation -> Sql.compose("({}\n)", relation.apply(window, zone)))
                .orElseGet(() -> Sql.of(topic().table()));
    }

    /** The condition that a row of {@link #from} lies in the window. */
    public Sql within(TimeWindow window) {
        return hasTime() ? Sql.within(rows.time(), window) : Sql.TRUE;
    }

    public List<Field> key() {
        return rows.key().stream().map(this::field).toList();
    }

    public List<Field> with(Field.Trait trait) {
        return fields.stream().filter(field -> field.is(trait)).toList();
    }

    /** The fields that have a value, which are the columns of an export. */
    public List<Field> columns() {
        return fields.stream()
                .filter(field -> !field.is(Field.Trait.FILTER_ONLY))
                .toList();
    }

    public Field field(String name) {
        return field(name, ZoneOffset.UTC, TimeWindow.ALL);
    }

    /** A declared field, {@code minute}, {@code hour}, {@code day} or {@code tag:KEY}, for the rows of a window. */
    public Field field(String name, ZoneId zone, TimeWindow window) {
        String wanted = name.toLowerCase(Locale.ROOT);
        if (wanted.startsWith(TAG) && name.length() > TAG.length() && has("tags")) {
            return Tags.field(name.substring(TAG.length()));
        }
        return find(fields, wanted)
                .or(() -> hasTime() ? LocalTimes.period(wanted, rows.time(), zone, window) : Optional.empty())
                .orElseThrow(() -> unknown("field", name, fields));
    }

    /** The usual one if {@code name} is empty. */
    public Field metric(String name) {
        if (metrics.isEmpty()) {
            throw InquestException.input(this.name + " has no figure that runs over time.");
        }
        return name.isEmpty()
                ? metrics.get(0)
                : find(metrics, name.toLowerCase(Locale.ROOT)).orElseThrow(() -> unknown("measure", name, metrics));
    }

    public boolean has(String name) {
        return find(fields, name).isPresent();
    }

    private static Optional<Field> find(List<Field> known, String name) {
        return known.stream().filter(field -> field.name().equals(name)).findFirst();
    }

    private InquestException unknown(String what, String wanted, List<Field> known) {
        return InquestException.input("There is no " + what + " \"" + wanted + "\" in " + name + "."
                + Spelling.suggestion(
                        wanted.toLowerCase(Locale.ROOT),
                        known.stream().map(Field::name).toList()));
    }

    /** Declares a view. See {@link View} and {@link Rows} for what each part means. */
    public static final class Builder {
        private final String name;
        private final String noun;
        private final List<Topic> topics;
        private Optional<BiFunction<TimeWindow, ZoneId, Sql>> relation = Optional.empty();
        private String time;
        private List<String> key = List.of();
        private Optional<Parts> parts = Optional.empty();
        private String order = "";
        private String groupOrder = "-count";
        private Optional<Search> search = Optional.empty();
        private List<Field> measures = List.of();
        private List<Field> metrics = List.of();
        private BiFunction<Db, Question, List<String>> caveats = (db, question) -> List.of();

        private Builder(String name, String noun, List<Topic> topics) {
            this.name = name;
            this.noun = noun;
            this.topics = topics;
            time = topics.get(0).timeColumn();
        }

        /** Rows from a SELECT. A window keeps those whose column {@code time} lies in it, unless that is empty. */
        public Builder from(BiFunction<TimeWindow, ZoneId, Sql> select, String time) {
            relation = Optional.of(select);
            this.time = time;
            return this;
        }

        public Builder key(String... fields) {
            key = List.of(fields);
            return this;
        }

        public Builder parts(String linked, String unlinked) {
            parts = Optional.of(new Parts(linked, unlinked));
            return this;
        }

        /** Without it, the newest rows and the groups with most rows come first. */
        public Builder sortedBy(String rows, String groups) {
            order = rows;
            groupOrder = groups;
            return this;
        }

        /** Without it, a word is sought in the text fields that are shown. */
        public Builder searching(Function<String, Sql> holds, String unsearchable) {
            search = Optional.of(new Search(holds, unsearchable));
            return this;
        }

        public Builder measures(Field... aggregates) {
            measures = List.of(aggregates);
            return this;
        }

        public Builder metrics(Field... aggregates) {
            metrics = List.of(aggregates);
            return this;
        }

        public Builder caveats(BiFunction<Db, Question, List<String>> sentences) {
            caveats = sentences;
            return this;
        }

        public Builder caveats(String... sentences) {
            return caveats((db, question) -> List.of(sentences));
        }

        public View build(Field... fields) {
            return build(List.of(fields));
        }

        public View build(List<Field> fields) {
            String shown = Stream.concat(
                            Stream.of("''"),
                            fields.stream()
                                    .filter(field -> field.type().isText() && field.is(Field.Trait.SHOWN))
                                    .map(Field::sql))
                    .collect(Collectors.joining(", ", "concat_ws(chr(10), ", ")"));
            return new View(
                    name,
                    noun,
                    new Rows(topics, relation, time, key, parts, order.isEmpty() ? "-" + time : order, groupOrder),
                    fields,
                    search.orElse(new Search(word -> Conditions.contains(shown, word), "false")),
                    measures,
                    metrics,
                    caveats);
        }
    }
}
