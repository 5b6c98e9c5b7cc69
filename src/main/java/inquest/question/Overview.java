package inquest.question;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a grid: counts, a histogram if its rows have a time, and the commonest values of each facet.
 *
 * @param matches the rows that pass the filter
 * @param inWindow the rows of the window, whatever the filter
 * @param unsearched the rows that a search had to pass over, because their text is withheld or cut
 */
public record Overview(
        long matches, long inWindow, long unsearched, Optional<Histogram> histogram, List<Facet> facets) {
    private static final int FACET_VALUES = 8;

    /** The commonest values of a field, commonest first. */
    public record Facet(Field field, List<Share> shares) {}

    /** How many rows have a value; a null value stands for the rows that have none. */
    public record Share(@Nullable String value, long count) {}

    public static Overview of(Db db, Question question) {
        return of(db, question, Chart.USUAL);
    }

    public static Overview of(Db db, Question question, Chart chart) {
        View view = question.view();
        Optional<Histogram> histogram = view.hasTime() && !view.metrics().isEmpty()
                ? Optional.of(new Histogram(
                        view.metric(chart.metric()),
                        chart.step(),
                        view.topic().grain(),
                        span(db, question),
                        question.zone()))
                : Optional.empty();
        // The counts of the facets bring the usual histogram of stored rows with them.
        Optional<Histogram> counted =
                histogram.filter(drawn -> view.isStored() && drawn.metric().equals(view.metric("")));
        Optional<Long> drawnRows = histogram.filter(drawn -> counted.isEmpty()).map(drawn -> drawn.fill(db, question));
        List<Facet> facets = view.isStored()
                ? view.with(Field.Trait.FACET).stream()
                        .map(field -> new Facet(field, new ArrayList<>()))
                        .toList()
                : List.of();
        Question rows = question.groupedBy(List.of());
        long matches = facets.isEmpty()
                ? drawnRows.orElseGet(() -> Pages.count(db, rows))
                : count(db, question, facets, counted);
        long inWindow = question.filter().terms().isEmpty()
                ? matches
                : db.number(
                        Sql.compose("SELECT count(*) FROM {} WHERE {}", question.from(), question.where(List.of())));
        return new Overview(matches, inWindow, unsearched(db, question), histogram, facets);
    }

    /** Fills the facets and the histogram, and returns the number of rows. */
    private static long count(Db db, Question question, List<Facet> facets, Optional<Histogram> histogram) {
        View view = question.view();
        List<Field> facetFields = view.with(Field.Trait.FACET);
        StringBuilder counts =
                new StringBuilder("SELECT -1 AS facet, bar, status AS value, count(*) AS size FROM hits GROUP BY ALL");
        for (int i = 0; i < facetFields.size(); i++) {
            counts.append(" UNION ALL (SELECT %d, NULL, %s, count(*) FROM hits GROUP BY 3 ORDER BY 4 DESC, 3 LIMIT %d)"
                    .formatted(i, Sql.name(facetFields.get(i).name()), FACET_VALUES));
        }
        // One pass of the filter serves all counts, which matters when it searches text.
        List<Row> rows = db.rows(Sql.compose(
                "WITH hits AS {} (SELECT {} AS bar, {} FROM {} WHERE {}) {}",
                question.filter().terms().isEmpty() ? "NOT MATERIALIZED" : "MATERIALIZED",
                histogram.map(drawn -> drawn.barOf(view.rows().time())).orElse("NULL"),
                Selection.selectList(facetFields),
                question.from(),
                question.where(),
                counts));

        long matches = 0;
        for (Row row : rows) {
            int facet = row.number("facet").orElseThrow().intValue();
            long size = row.number("size").orElseThrow();
            String value = row.text("value").orElse(null);
            if (facet >= 0) {
                facets.get(facet).shares().add(new Share(value, size));
            } else {
                matches += size;
                row.number("bar")
                        .ifPresent(bar -> histogram
                                .orElseThrow()
                                .add(bar.intValue(), value == null ? Histogram.UNKNOWN : value, (double) size));
            }
        }
        return matches;
    }

    /** The rows that pass the rest of the filter and whose text a search cannot wholly see. */
    public static long unsearched(Db db, Question question) {
        Map<Boolean, List<Filter.Term>> terms = question.filter().terms().stream()
                .collect(Collectors.partitioningBy(term -> term.field().matches("(?i)|text|table")));
        List<Filter.Term> reading = terms.getOrDefault(true, List.of());
        boolean onlyTables = reading.stream().allMatch(term -> term.field().equalsIgnoreCase("table"));
        return reading.isEmpty() || !question.view().isStored()
                ? 0
                : db.number(Sql.compose(
                        "SELECT count(*) FROM {} WHERE {} AND ({}) AND {}",
                        question.view().topic().table(),
                        question.where(terms.getOrDefault(false, List.of())),
                        question.view().search().unsearchable(),
                        onlyTables ? "tables IS NULL" : "true"));
    }

    public static String describeUnsearched(long count, View view) {
        return Formats.count(count, view.noun()) + " could not be searched: the text is redacted, cut or missing";
    }

    /** The window, or where it is open, as far as its rows reach. */
    static TimeWindow span(Db db, Question question) {
        TimeWindow window = question.window();
        if (window.hasStart() && window.hasEnd()) {
            return window;
        }
        String time = question.view().rows().time();
        Row stored = db.rows(Sql.compose(
                        "SELECT min({}) AS oldest, max({}) AS newest FROM {} WHERE {}",
                        time,
                        time,
                        question.from(),
                        question.where(List.of())))
                .get(0);
        Instant from = window.hasStart() ? window.from() : stored.time("oldest").orElse(window.from());
        return new TimeWindow(from, stored.time("newest").orElse(from).plusSeconds(1));
    }
}
