package inquest.source.databricks;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.text.SecretMask;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One system table as a fetch sees it: the columns it has here, and what a failure to read it means. */
final class SystemTable {
    private static final Pattern SERVER_TEXT = Pattern.compile("(?s)Error Message: (.*?)(?:, Error code:.*)?$");
    private static final Pattern ABSENT = Pattern.compile(
            "TABLE_OR_VIEW_NOT_FOUND|SCHEMA_NOT_FOUND|CATALOG_NOT_FOUND|NO_SUCH_CATALOG|UC_NOT_ENABLED");

    private final String name;
    private final SqlSession session;
    private final WarehouseGate gate;
    private final Optional<String> user;
    private @Nullable Set<String> columns;

    SystemTable(String name, SqlSession session, WarehouseGate gate, Optional<String> user) {
        this.name = name;
        this.session = session;
        this.gate = gate;
        this.user = user;
    }

    String name() {
        return name;
    }

    /** Older workspaces lack some columns. The first call also proves that the table is readable. */
    boolean has(String column, Work work) {
        if (columns == null) {
            Set<String> found = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            found.addAll(query(RemoteSql.of("SELECT * FROM " + name + " LIMIT 0"), work, row -> {}));
            columns = found;
        }
        return columns.contains(column);
    }

    void require(String column, Work work) {
        if (!has(column, work)) {
            throw new InquestException(
                    InquestException.Kind.REMOTE,
                    name + " has no column " + column + ". It has changed: look for a newer Inquest.");
        }
    }

    /** The rows whose {@code time} lies in a window. Only a filter on the date skips partitions. */
    RemoteSql within(String time, TimeWindow window, Work work) {
        RemoteSql filter = RemoteSql.of(
                time + " >= " + RemoteSql.TIME + " AND " + time + " < " + RemoteSql.TIME, window.from(), window.to());
        String date = time.startsWith("usage_") ? "usage_date" : "event_date";
        return has(date, work)
                ? filter.then(
                        " AND " + date + " BETWEEN to_date(" + RemoteSql.TIME + ") AND to_date(" + RemoteSql.TIME + ")",
                        window.from(),
                        window.to().minusNanos(1_000))
                : filter;
    }

    /** The rows of a small result. NULL is empty text. */
    List<List<String>> rows(RemoteSql sql, Work work) {
        List<List<String>> rows = new ArrayList<>();
        query(
                sql,
                work,
                row -> rows.add(Arrays.stream(row)
                        .map(value -> Objects.toString(value, ""))
                        .toList()));
        return rows;
    }

    /** As {@link SqlSession#query}. */
    List<String> query(RemoteSql sql, Work work, Consumer<@Nullable String[]> rows) {
        return query(sql, work, rows, this::explain);
    }

    /** For rows that are no system table's, and so have other remedies. */
    List<String> query(
            RemoteSql sql,
            Work work,
            Consumer<@Nullable String[]> rows,
            Function<SQLException, InquestException> explain) {
        try {
            return session.query(sql, gate, work, rows);
        } catch (SQLException e) {
            throw explain.apply(e);
        }
    }

    /** Runs {@code scan} over a window, or over its parts if the warehouse finds it too wide. Days are cut first. */
    static void narrowing(TimeWindow window, ChronoUnit finest, Consumer<TimeWindow> scan) {
        try {
            scan.accept(window);
        } catch (InquestException e) {
            Instant middle = window.from().plus(window.length().dividedBy(2)).truncatedTo(finest);
            Instant cut = middle.isAfter(window.from()) ? middle : middle.plus(1, finest);
            if (!isTooWide(e) || !cut.isBefore(window.to())) {
                throw e;
            }
            narrowing(window.after(cut), finest, scan);
            narrowing(window.before(cut), finest, scan);
        }
    }

    static boolean isTooWide(InquestException failure) {
        return failure.getMessage().contains("returned too much data");
    }

    private InquestException explain(SQLException e) {
        String reason = reasonOf(e);
        if (isDenial(e)) {
            return new InquestException(
                    InquestException.Kind.PERMISSION,
                    "You may not read " + name + ". Ask a metastore admin to run:\n"
                            + user.map(known -> SystemTables.grant(name, known))
                                    .orElseGet(() -> SystemTables.grant(name)));
        }
        if (ABSENT.matcher(reason).find()) {
            return new InquestException(
                    InquestException.Kind.REMOTE,
                    name + " does not exist here, so no grant will help. The workspace needs Unity Catalog, and an"
                            + " account admin must enable the schema " + SystemTables.schemaOf(name) + ".");
        }
        return new InquestException(InquestException.Kind.REMOTE, "Cannot read " + name + ": " + reason);
    }

    static boolean isDenial(SQLException e) {
        return "42501".equals(e.getSQLState()) || reasonOf(e).contains("INSUFFICIENT_PERMISSIONS");
    }

    /** The driver wraps the warehouse's words in the whole statement, or hides them in a cause. */
    static String reasonOf(SQLException e) {
        Matcher server = SERVER_TEXT.matcher(String.valueOf(e.getMessage()));
        if (server.find()) {
            return SecretMask.apply(server.group(1));
        }
        Throwable root = e;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return SecretMask.apply(String.valueOf(root.getMessage()));
    }
}
