package inquest.question;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.SecretMask;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A metric over time, in bars of a round length, each split into the same few series. */
public final class Histogram {
    /** The series of rows that have no status. */
    public static final String UNKNOWN = "unknown";

    public static final String UNATTRIBUTED = "unattributed";
    public static final String OTHER = "all others";

    private static final int USUAL_BARS = 120;
    private static final int MOST_BARS = 1_500;
    private static final int MOST_SERIES = 6;
    private static final List<Duration> STEPS = Stream.of(
                    "PT1S", "PT5S", "PT15S", "PT30S", "PT1M", "PT5M", "PT15M", "PT30M", "PT1H", "PT2H", "PT6H", "PT12H",
                    "P1D", "P7D")
            .map(Duration::parse)
            .toList();

    private final Field metric;
    private final Duration step;

    /** Bars of days follow the zone's calendar, and so are not all of one length. Shorter ones have a fixed offset. */
    private final ZoneId clock;

    private final LocalDateTime origin;
    private final List<Map<String, Double>> bars = new ArrayList<>();
    private String currency = Formats.DOLLARS;

    Histogram(Field metric, Optional<Duration> chosen, Duration finest, TimeWindow span, ZoneId zone) {
        this.metric = metric;
        Duration shortest = Collections.max(List.of(span.length().dividedBy(USUAL_BARS), finest));
        step = chosen.filter(wanted -> span.length().dividedBy(wanted) <= MOST_BARS)
                .or(() -> STEPS.stream()
                        .filter(round -> round.compareTo(shortest) >= 0)
                        .findFirst())
                .orElseGet(() -> Duration.ofDays(shortest.toDays() + 1));
        clock = step.toDays() > 0 ? zone : zone.getRules().getOffset(span.from());
        LocalDateTime local = LocalDateTime.ofInstant(span.from(), clock);
        long seconds = local.toLocalTime().toSecondOfDay();
        origin = local.truncatedTo(ChronoUnit.DAYS).plusSeconds(seconds - seconds % step.toSeconds());
        while (start(bars.size()).isBefore(span.to())) {
            bars.add(new HashMap<>());
        }
    }

    /** Adds up the rows of a question, and returns how many there are. */
    long fill(Db db, Question question) {
        Optional<Field> stack = Chart.stackOf(question);
        String value = stack.map(Field::sql).orElse("NULL");
        String currencies = question.view().has(Field.CURRENCY)
                ? question.field(Field.CURRENCY).sql()
                : Sql.literal(Formats.DOLLARS);
        boolean hasUnits = !question.view().with(Field.Trait.UNIT).isEmpty();
        // Amounts in different units cannot share an axis, so the commonest unit is drawn.
        String unit =
                hasUnits ? "concat_ws(' ', " + Selection.keys(question.view().with(Field.Trait.UNIT)) + ")" : "''";
        List<Row> cells = db.rows(Sql.compose(
                """
                WITH cells AS MATERIALIZED (
                    SELECT {} AS bar, ({})::VARCHAR AS value, {} AS unit, {} AS currency, ({})::DOUBLE AS amount, count(*) AS size
                    FROM {} WHERE {} GROUP BY 1, {} {}),
                drawn AS (SELECT unit FROM cells GROUP BY unit ORDER BY sum(size) DESC, unit LIMIT 1),
                largest AS (SELECT value FROM cells SEMI JOIN drawn USING (unit) WHERE value IS NOT NULL
                    GROUP BY value ORDER BY abs(sum(amount)) DESC NULLS LAST, value LIMIT {})
                SELECT bar, CASE WHEN value IS NULL OR value IN (FROM largest) THEN value ELSE {} END AS series,
                    sum(amount) FILTER (unit IN (FROM drawn)) AS amount, sum(size) AS size,
                    min(currency) FILTER (unit IN (FROM drawn)) AS currency
                FROM cells GROUP BY 1, 2""",
                barOf(question.view().rows().time()),
                value,
                unit,
                currencies,
                metric.sql(),
                question.from(),
                question.where(),
                stack.map(Field::key).orElse("2"),
                hasUnits ? ", " + Selection.keys(question.view().with(Field.Trait.UNIT)) : "",
                MOST_SERIES,
                Sql.literal(OTHER)));
        String absent = question.view().isStored() ? UNKNOWN : stack.isPresent() ? UNATTRIBUTED : metric.label();
        for (Row cell : cells) {
            if (cell.get("amount") instanceof Double amount && amount != 0) {
                String series = SecretMask.apply(cell.text("series").orElse(absent));
                cell.number("bar").ifPresent(bar -> add(bar.intValue(), series, amount));
                currency = cell.text("currency").orElse(currency);
            }
        }
        return cells.stream()
                .mapToLong(cell -> cell.number("size").orElseThrow())
                .sum();
    }

    String barOf(String timeColumn) {
        String local = LocalTimes.of(timeColumn, clock, new TimeWindow(start(0), start(bars.size())));
        return "((epoch_us(" + local + ") - " + origin.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + ") // "
                + step.toSeconds() * 1_000_000 + ")::INTEGER";
    }

    void add(int bar, String series, double amount) {
        bars.get(bar).merge(series, amount, Double::sum);
    }

    /** For each bar, oldest first, its amounts by series. */
    public List<Map<String, Double>> bars() {
        return Collections.unmodifiableList(bars);
    }

    public Instant start(int bar) {
        return origin.plus(step.multipliedBy(bar)).atZone(clock).toInstant();
    }

    public Duration step() {
        return step;
    }

    public Field metric() {
        return metric;
    }

    public String format(double amount) {
        return metric.format(amount, currency, clock);
    }
}
