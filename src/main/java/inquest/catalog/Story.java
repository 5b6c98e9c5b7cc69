package inquest.catalog;

import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.question.Field;
import inquest.question.LocalTimes;
import inquest.question.Selection;
import inquest.store.Db;
import inquest.store.Sql;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A table's timeline, newest first. One real event is one entry, however many feeds report it. */
public final class Story {
    public static final List<Field> FIELDS = List.of(
            Field.of("time", "Time", TIME, SHOWN),
            Field.of("kind", "Kind", NAME, SHOWN),
            Field.of("status", "Status", STATUS),
            Field.of("user", "Who", NAME, SHOWN),
            Field.of("rows", "Rows", COUNT, SHOWN),
            Field.of("detail", "What", TEXT, SHOWN),
            Field.of("sender", "Sent by", NAME),
            Field.of("feeds", "Reported by", NAME),
            Field.of("statement_id", "Statement", NAME),
            Field.of("event_id", "Audit event", NAME));

    /**
     * What an entry is. An unlisted table left the listings with no drop to explain it. Upkeep is OPTIMIZE, VACUUM and
     * the like, which change no rows.
     */
    public enum Kind {
        WRITE("Writes"),
        FAILURE("Failures"),
        SCHEMA("Schema"),
        GRANT("Grants"),
        DROP("Drops"),
        UNLISTED("No longer listed"),
        READ("Reads"),
        UPKEEP("Upkeep");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public static Kind of(String id) {
            return valueOf(id.toUpperCase(Locale.ROOT));
        }
    }

    private final Scripts scripts;

    Story(Scripts scripts) {
        this.scripts = scripts;
    }

    public Map<Kind, Long> counts(Db db) {
        return db.rows(scripts.sql("SELECT kind, count(*) AS entries FROM $table.story GROUP BY kind")).stream()
                .collect(Collectors.toMap(
                        row -> Kind.of(row.text("kind").orElseThrow()),
                        row -> row.number("entries").orElseThrow()));
    }

    /** Every entry of these kinds, or of all kinds if none is given. */
    public Selection entries(Set<Kind> kinds) {
        return new Selection(FIELDS, Sql.compose("SELECT {} FROM ({})", Selection.selectList(FIELDS), lines(kinds)));
    }

    /** As {@link #entries}, with what is needed to open each: {@code in_history} and {@code event_time}. */
    public Sql lines(Set<Kind> kinds) {
        return Sql.compose("{} ORDER BY time DESC, statement_id, event_id", ofKinds(kinds));
    }

    /**
     * As {@link #lines}, but a day's reads are one line, and so are its failures with one error. Such a line is the last
     * of them, with their number in {@code folded}.
     */
    public Sql foldedLines(Set<Kind> kinds, ZoneId zone) {
        return Sql.compose("""
                WITH entries AS ({}), days AS (
                    SELECT unnest(arg_max(e, coalesce(time, '-infinity'))), count(*) AS folded, count(DISTINCT "user") AS people
                    FROM entries e WHERE kind IN ('read', 'failure') GROUP BY kind, role = 'read', left(error, 60), {}::DATE)
                SELECT * REPLACE (
                    if(people > 1, format('{:,} people', people), "user") AS "user",
                    if(folded > 1, format('{:,} ' || if(kind = 'read', 'reads', 'alike') || ' that day, the last: ', folded), '') || detail AS detail)
                FROM days
                UNION ALL BY NAME FROM entries WHERE kind NOT IN ('read', 'failure')
                ORDER BY time DESC, statement_id, event_id""", ofKinds(kinds), "(" + LocalTimes.of("time", zone) + ")");
    }

    private Sql ofKinds(Set<Kind> kinds) {
        String wanted = (kinds.isEmpty() ? Set.of(Kind.values()) : kinds)
                .stream().map(kind -> Sql.literal(kind.id())).collect(Collectors.joining(", "));
        return scripts.sql("FROM $table.story WHERE kind IN (" + wanted + ")");
    }
}
