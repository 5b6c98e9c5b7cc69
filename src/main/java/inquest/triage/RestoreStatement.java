package inquest.triage;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.text.ShellWords;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How to get back what an audit event dropped. Inquest never runs the statement.
 *
 * @param statement SQL or a POSIX shell command to copy; empty where there is none
 * @param advice its limits, or what to do instead
 */
public record RestoreStatement(Optional<String> statement, String advice) {
    /** An event is logged just after its deletion, and time travel needs a moment at which the table existed. */
    private static final Duration BEFORE_DELETION = Duration.ofSeconds(5);

    /** A project may have a domain before it. It never starts with a dash, which bq would take for an option. */
    private static final String DATASET = "(\\w[^/]*)\\.(\\w+)";

    private static final Pattern BIGQUERY_DATASET = Pattern.compile(DATASET);
    private static final Pattern BIGQUERY_TABLE = Pattern.compile(DATASET + "\\.([^./$@]+)(?:\\$\\w+)?");
    private static final String RECOVERY_PERIOD = "It works for 7 days after the drop, unless another period is set.";
    private static final String TIME_TRAVEL =
            "It works within the dataset's time travel window: 7 days after the deletion by default, 2 at the least.";

    /** Takes a row of the events table. Empty unless it is a drop that may have gone through. */
    public static Optional<RestoreStatement> of(Row event, Platform platform) {
        boolean refused = event.text("status")
                .filter(status -> !status.equals("succeeded"))
                .isPresent();
        if (refused || !event.text("kind").orElse("").equals("drop")) {
            return Optional.empty();
        }
        String action = event.text("action").orElse("").toLowerCase(Locale.ROOT);
        String name = event.text("object")
                .filter(object -> object.chars().noneMatch(Character::isISOControl))
                .orElse("");
        return Optional.of(platform == Platform.DATABRICKS ? databricks(action, name) : bigQuery(action, name, event));
    }

    private static RestoreStatement databricks(String action, String name) {
        return switch (action) {
            case "deletetable" ->
                onDatabricks(
                        "UNDROP TABLE",
                        name,
                        3,
                        RECOVERY_PERIOD + " Its schema and catalog must exist, and a new"
                                + " table of that name must be renamed first. It takes the latest drop: SHOW TABLES DROPPED"
                                + " lists the others. Primary and foreign keys do not come back. A materialized view needs"
                                + " UNDROP MATERIALIZED VIEW, and a plain view must be created again.");
            case "deleteschema" ->
                onDatabricks(
                        "UNDROP SCHEMA",
                        name,
                        2,
                        RECOVERY_PERIOD + " It needs a SQL warehouse or Runtime 19."
                                + " The schema comes back empty, so UNDROP each of its tables and volumes next.");
            case "deletecatalog" ->
                onDatabricks(
                        "UNDROP CATALOG",
                        name,
                        1,
                        RECOVERY_PERIOD + " It needs a SQL warehouse or Runtime 19."
                                + " The catalog comes back empty, so UNDROP its schemas next, and then their tables.");
            case "deletevolume" ->
                onDatabricks(
                        "SHOW VOLUMES DROPPED IN",
                        name.replaceFirst("\\.[^.]*$", ""),
                        2,
                        "A volume is restored"
                                + " only by id. This lists the ids; then run UNDROP VOLUME WITH ID '<id>'. "
                                + RECOVERY_PERIOD);
            default -> without("Inquest knows no statement that restores this. Create it again from its source.");
        };
    }

    private static RestoreStatement onDatabricks(String verb, String name, int levels, String advice) {
        List<String> parts = List.of(name.split("\\.", -1));
        if (parts.size() != levels || parts.contains("")) {
            return unnamed();
        }
        String quoted =
                parts.stream().map(part -> "`" + part.replace("`", "``") + "`").collect(Collectors.joining("."));
        return new RestoreStatement(Optional.of(verb + " " + quoted + ";"), advice);
    }

    private static RestoreStatement bigQuery(String action, String name, Row event) {
        if (action.contains("dataset")) {
            return bigQueryDataset(name, event.text("location"));
        }
        if (!action.contains("table")) {
            return without("Inquest knows no statement that restores a model or a routine by itself. Run its CREATE"
                    + " statement again; Queries may still hold it.");
        }
        Matcher table = BIGQUERY_TABLE.matcher(name);
        if (!table.matches()) {
            return unnamed();
        }
        String id = table.group(1) + ":" + table.group(2) + "." + table.group(3);
        return event.time("time")
                .map(time -> new RestoreStatement(
                        Optional.of("bq cp --no_clobber "
                                + ShellWords.quote(
                                        id + "@" + time.minus(BEFORE_DELETION).toEpochMilli()) + " "
                                + ShellWords.quote(id + "_restored")),
                        "Run it in Cloud Shell. It copies the table as it was " + BEFORE_DELETION.toSeconds()
                                + " seconds before this event to a new name; if the table is not found, go a little"
                                + " further back. " + TIME_TRAVEL + " For 7 days after that, only Google's support"
                                + " can help. Check the copy's partitioning and tags, which are not carried over."
                                + " A view or an external table must be created again."))
                .orElseGet(() -> without("The event has no time, which a time travel copy needs. Look for"
                        + " table_deletion_time in INFORMATION_SCHEMA.TABLE_STORAGE."));
    }

    private static RestoreStatement bigQueryDataset(String name, Optional<String> location) {
        if (!BIGQUERY_DATASET.matcher(name).matches()) {
            return unnamed();
        }
        String options = location.map(known -> " OPTIONS (location = " + googleQuoted(known, "'") + ")")
                .orElse("");
        return new RestoreStatement(
                Optional.of("UNDROP SCHEMA " + googleQuoted(name, "`") + options + ";"),
                "Run it in the dataset's location. It brings back the tables and grants too. " + TIME_TRAVEL
                        + " Do not create a dataset of that name first: the old one could then not be restored.");
    }

    private static String googleQuoted(String text, String quote) {
        return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
    }

    private static RestoreStatement unnamed() {
        return without("The event does not give the full name of what was dropped. Look for it in the parameters.");
    }

    private static RestoreStatement without(String advice) {
        return new RestoreStatement(Optional.empty(), advice);
    }
}
