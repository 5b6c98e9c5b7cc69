package inquest.findings;

import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.model.Coverage;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Listed;
import inquest.question.View;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.text.Formats;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the rules for a source's platforms say of a window. */
public record Findings(List<RuleResult> results, Thresholds thresholds, String currency) {
    /** A finding with its rule. */
    public record Found(Rule rule, Finding finding) {
        public String id() {
            return rule.about().name() + " " + finding.subject();
        }
    }

    private static final View VIEW = View.ofList(
            Topic.QUERIES,
            "finding",
            List.of(
                    Field.of("rule", "Rule", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("severity", "Severity", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("subject", "Subject", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("summary", "Summary", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("time", "Time", Field.Type.TIME),
                    Field.of("stake", "At stake", Field.Type.NAME),
                    Field.of("cost", "Money at stake", Field.Type.MONEY),
                    Field.of("currency", "Currency", Field.Type.NAME),
                    Field.of("duration_ms", "Time at stake", Field.Type.DURATION),
                    Field.of("next", "Next step", Field.Type.TEXT),
                    Field.of("evidence", "Evidence", Field.Type.TEXT),
                    Field.of("fix", "Fix", Field.Type.TEXT),
                    Field.of("rank", "Rank", Field.Type.COUNT)),
            "summary");

    public static Findings of(Db db, Prices prices, Thresholds thresholds, TimeWindow window, ZoneId zone) {
        return of(db, Rules.ALL, prices, thresholds, window, zone);
    }

    public static Findings of(
            Db db, List<Rule> rules, Prices prices, Thresholds thresholds, TimeWindow window, ZoneId zone) {
        Book book = Book.read(db, prices);
        Map<String, Object> shared = new HashMap<>();
        List<Coverage> coverage = CoverageLog.all(db);
        return new Findings(
                rules.stream()
                        .filter(rule -> book.platforms().isEmpty()
                                || rule.about().platforms().stream().anyMatch(book::has))
                        .map(rule -> RuleResult.of(
                                rule, new Scope(db, book, window, zone, thresholds.limitsOf(rule), shared), coverage))
                        .toList(),
                thresholds,
                book.currency());
    }

    /** The worst first, and of those the newest. */
    public List<Found> found() {
        return results.stream()
                .flatMap(result -> result.found().stream().map(finding -> new Found(result.rule(), finding)))
                .sorted(Comparator.comparing(Found::finding, Finding.WORST_FIRST))
                .toList();
    }

    public long count(RuleResult.State state) {
        return results.stream().filter(result -> result.state() == state).count();
    }

    /** Such as "12 of 14 rules checked, 2 in part". */
    public String tally() {
        long partly = count(RuleResult.State.PARTLY_CHECKED);
        return (partly + count(RuleResult.State.CHECKED)) + " of " + Formats.count(results.size(), "rule") + " checked"
                + (partly > 0 ? ", " + partly + " in part" : "");
    }

    public Listed listed() {
        List<Found> found = found();
        return Listed.of(
                VIEW,
                IntStream.range(0, found.size())
                        .mapToObj(i -> rowOf(found.get(i), i + 1))
                        .toList(),
                "rank");
    }

    private Row rowOf(Found found, long rank) {
        Finding finding = found.finding();
        Map<String, Object> values = new HashMap<>(Map.of(
                "rule", found.rule().about().name(),
                "severity", finding.severity().id(),
                "subject", finding.subject(),
                "summary", finding.summary(),
                "time", finding.time(),
                "stake", finding.stake().text(),
                "next", finding.next(),
                "rank", rank));
        finding.stake().money().ifPresent(money -> values.putAll(Map.of("cost", money, "currency", currency)));
        finding.stake().time().ifPresent(time -> values.put("duration_ms", time.toMillis()));
        finding.evidence().stream().findFirst().ifPresent(lead -> values.put("evidence", lead.command()));
        finding.fixes().stream().findFirst().ifPresent(fix -> values.put("fix", fix.text()));
        return new Row(values);
    }
}
