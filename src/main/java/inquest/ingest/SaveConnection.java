package inquest.ingest;

import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.databricks.DatabricksSettings;
import inquest.source.live.CatalogObject.Kind;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Home;
import inquest.store.Sql;
import inquest.store.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Saves a connection's settings, without mixing the rows of two places or dropping any unannounced. */
public final class SaveConnection {
    /** The edit stops reading places whose rows are stored. It is saved once the user agrees to keep those rows. */
    public static final class LeavesRows extends InquestException {
        LeavesRows(String message) {
            super(Kind.INPUT, message);
        }
    }

    private SaveConnection() {}

    /** Creates the source or changes it. {@code store} is the one of that name. */
    public static void run(Home home, Store store, SourceSpec edited, boolean keepRows, Work work) {
        Optional<SourceSpec> saved = home.find(edited.name());
        if (saved.isPresent() && saved.get().kind() != edited.kind()) {
            throw InquestException.input(
                    "Another kind of source is called " + edited.name() + ". Choose another name.");
        }
        if (saved.isEmpty() || scopes(saved.get()).equals(scopes(edited))) {
            home.save(edited);
            return;
        }
        store.write(work, db -> {
            checkRows(db, saved.get(), edited, keepRows);
            moveCoverage(db, scopes(saved.get()), scopes(edited));
            return true;
        });
        home.save(edited);
    }

    private static void checkRows(Db db, SourceSpec saved, SourceSpec edited, boolean keepRows) {
        if (Arrays.stream(Topic.values())
                .allMatch(topic -> db.number(Sql.of("SELECT count(*) FROM " + topic.table())) == 0)) {
            return;
        }
        if (saved.kind() == SourceSpec.Kind.DATABRICKS) {
            throw InquestException.input(saved.name() + " holds rows of "
                    + DatabricksSettings.of(saved).hostName()
                    + ", which must not mix with those of another workspace. Save this connection under a new name.");
        }
        BigQuerySettings kept = BigQuerySettings.of(edited);
        List<String> left = CoverageLog.all(db).stream()
                .filter(span -> span.state() == Coverage.State.COMPLETE || span.state() == Coverage.State.SETTLING)
                .filter(span -> !kept.stillReads(span.topic(), span.scope()))
                .map(span -> contents(span.topic()) + " of " + span.scope())
                .distinct()
                .toList();
        if (!left.isEmpty() && !keepRows) {
            throw new LeavesRows(saved.name() + " would no longer read " + String.join(" or ", left)
                    + ". What was fetched from there would stay among its rows. A new name keeps the two apart.");
        }
    }

    private static String contents(Topic topic) {
        return switch (topic) {
            case QUERIES, LINEAGE -> "the jobs";
            case AUDIT -> "the audit log";
            default -> "the " + topic.title().toLowerCase(Locale.ROOT);
        };
    }

    /** A scope that is gone would be reported as unfetched for ever, and a new one must not pass for fetched. */
    private static void moveCoverage(Db db, Map<Topic, Set<String>> before, Map<Topic, Set<String>> after) {
        for (Coverage span : CoverageLog.all(db)) {
            Set<String> old = before.getOrDefault(span.topic(), Set.of());
            Set<String> wanted = after.getOrDefault(span.topic(), Set.of());
            if (span.state() == Coverage.State.IMPORTED) {
                continue;
            }
            if (!wanted.contains(span.scope())) {
                db.update(Sql.of(
                        "DELETE FROM coverage WHERE topic = ? AND scope = ? AND state <> 'IMPORTED'",
                        span.topic().name(),
                        span.scope()));
            }
            wanted.stream()
                    .filter(scope -> !old.contains(scope))
                    .forEach(scope -> CoverageLog.record(
                            db,
                            new Coverage(
                                    span.topic(), span.feed(), scope, span.window(), Coverage.State.MISSING, "", "")));
        }
    }

    private static Map<Topic, Set<String>> scopes(SourceSpec source) {
        return Arrays.stream(Topic.values())
                .collect(Collectors.toMap(
                        topic -> topic,
                        topic -> source.kind() == SourceSpec.Kind.DATABRICKS
                                ? Set.of(DatabricksSettings.of(source).hostName())
                                : BigQuerySettings.of(source).scopes(topic)));
    }
}
