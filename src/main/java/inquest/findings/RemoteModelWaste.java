package inquest.findings;

import inquest.cost.RemoteModelViews;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.store.Sql;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs that took far more of a model's tokens than the rows that they changed explain. */
final class RemoteModelWaste implements Rule {
    private static final Threshold LEAST = new Threshold("least-tokens", "At least this many tokens in a run", 10_000);
    private static final Threshold EMBEDDED =
            new Threshold("tokens-per-embedded-row", "Tokens that one embedded row explains", 10_000);
    private static final Threshold GENERATED =
            new Threshold("tokens-per-generated-row", "Tokens that one generated row explains", 100_000);
    private static final Threshold HIGH = new Threshold("high-dollars", "High from this many dollars a month", 100);

    private static final Duration LOOK_BACK = Duration.ofDays(7);

    @Override
    public About about() {
        return About.of(
                        "remote-model-waste",
                        "Runs that took a model's tokens and changed no rows, or far fewer than the tokens explain.",
                        List.of(Topic.TOKENS),
                        LEAST,
                        EMBEDDED,
                        GENERATED,
                        HIGH)
                .on(Platform.BIGQUERY);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        if (scope.db().number(Sql.of("SELECT count(*) FROM tokens")) == 0) {
            return Optional.of("Cloud Monitoring gave no token series for these projects");
        }
        return scope.hasAny(Topic.QUERIES, "true") ? Optional.empty() : Optional.of("no job is stored for this window");
    }

    @Override
    public List<String> gaps(Scope scope) {
        return survey(scope).stream()
                .flatMap(row -> Stream.of(
                        row.number("unmeasured")
                                .filter(runs -> runs > 0)
                                .map(runs -> "no token series is stored for the time of " + Formats.count(runs, "run")),
                        row.number("uncounted")
                                .filter(runs -> runs > 0)
                                .map(runs -> "no row count is known for the tokens of " + Formats.count(runs, "run"))))
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public List<Finding> check(Scope scope) {
        return survey(scope).stream()
                .filter(row -> row.text("target").isPresent())
                .map(row -> finding(row, scope))
                .toList();
    }

    private static List<Row> survey(Scope scope) {
        TimeWindow longer = scope.window().widened(LOOK_BACK, Duration.ZERO);
        return scope.once(
                "waste",
                () -> scope.rows(
                        "remote-model-waste",
                        RemoteModelViews.runs(scope.book()).from(longer, scope.zone()),
                        scope.asked()));
    }

    private static Finding finding(Row row, Scope scope) {
        String table = row.text("target").orElseThrow();
        long runs = row.number("runs").orElseThrow();
        long rows = row.number("changed_rows").orElseThrow();
        long empty = row.number("empty_runs").orElseThrow();
        long safeSince = row.number("safe_since").orElseThrow();
        String model = row.text("model").orElse("a model");
        Optional<BigDecimal> cost = row.text("cost").map(BigDecimal::new);
        Optional<BigDecimal> each = cost.map(all -> all.divide(BigDecimal.valueOf(runs), MathContext.DECIMAL64));
        Optional<BigDecimal> monthly = row.text("monthly_runs")
                .filter(pace -> safeSince == 0)
                .flatMap(pace -> each.map(new BigDecimal(pace)::multiply));
        String tokens = Formats.count(row.number("tokens").orElseThrow(), "token");
        Optional<BigDecimal> atStake = monthly.or(() -> cost);
        Stake stake = cost.map(all -> new Stake(
                        dollars(each.orElseThrow()) + " a run, "
                                + monthly.map(month -> dollars(month) + " a month at this pace")
                                        .orElse(dollars(all) + " in all"),
                        // Tokens are priced in dollars, and a finding's money is in the estimate's currency.
                        atStake.filter(money -> scope.book().currency().equals(Formats.DOLLARS)),
                        Optional.empty()))
                .orElse(Stake.of(tokens + ", with no price set for " + model));
        return Finding.of(
                        safeSince > 0
                                ? Finding.Severity.LOW
                                : Finding.Severity.highIf(
                                        atStake.orElse(BigDecimal.ZERO).doubleValue() >= scope.limit(HIGH)),
                        table,
                        row.time("last_time").orElseThrow(),
                        Formats.count(runs, "run") + " into " + table + " took " + tokens + " of " + model
                                + " and changed "
                                + (rows == 0 ? "no rows" : Formats.count(rows, "row"))
                                + (rows > 0 && empty > 0 ? ", " + empty + " of the runs none" : "") + ". "
                                + sureness(row, runs)
                                + (safeSince > 0
                                        ? " It seems fixed, with " + Formats.count(safeSince, "safe run") + " since."
                                        : ""),
                        stake,
                        safeSince > 0
                                ? "See in the chart that its tokens stay down."
                                : row.isTrue("is_risky")
                                        ? "Store the model's input in a temp table first: remote-model-in-dml has the rewrite."
                                                + " Then see its tokens fall in the chart."
                                        : "Look for a filter that comes after the call, or inside a view that it reads, and store"
                                                + " the filtered input in a temp table first.",
                        new Lead(
                                "Tokens against rows",
                                RemoteModelViews.RUNS,
                                Filter.term("table", table),
                                "-time",
                                Optional.empty()))
                .showing("time,tokens,rows,cost,match")
                .onTable(table);
    }

    private static String sureness(Row row, long runs) {
        long billed = row.number("billed").orElseThrow();
        long overlapping = row.number("overlapping").orElseThrow();
        Duration grain = Duration.ofSeconds(row.number("grain").orElseThrow());
        if (billed == runs) {
            return "The billing export confirms it by the jobs' ids.";
        }
        return (billed > 0 ? "The billing export confirms " + billed + " of them, and the rest match" : "They match")
                + " by time alone"
                + (grain.toMinutes() > 5 ? ", in periods of " + Formats.duration(grain.toMillis()) : "")
                + (overlapping > 0 ? ", " + overlapping + " overlapping other runs" : "")
                + (row.number("amid").orElseThrow() > 0 ? ", amid other use of the model" : "") + ".";
    }

    private static String dollars(BigDecimal amount) {
        return Formats.money(amount, Formats.DOLLARS);
    }
}
