package inquest.findings;

import java.util.HashMap;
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
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What the rules for a source's platforms say of a window. */
public record Findings(List<RuleResult> results, String currency) {
    /** A finding with its rule. */
    public record Found(Rule rule, Finding finding) {}

    private static final View VIEW = View.ofList(
            Topic.QUERIES,
            "finding",
            List.of(
                    Field.of("rule", "Rule", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("severity", "Severity", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("subject", "Subject", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("summary", "Summary", Field.Type.NAME, Field.Trait.SHOWN)),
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
                book.currency());
    }

    /** The worst first, and of those the newest. */
    public List<Found> found() {
        return results.stream()
                .flatMap(result -> result.found().stream().map(finding -> new Found(result.rule(), finding)))
                .sorted(Comparator.comparing(Found::finding, Finding.WORST_FIRST))
                .toList();
    }

    public Listed listed() {
        return Listed.of(
                VIEW,
                found().stream()
                        .map(found -> new Row(Map.of(
                                "rule", found.rule().about().name(),
                                "severity", found.finding().severity().id(),
                                "subject", found.finding().subject(),
                                "summary", found.finding().summary())))
                        .toList(),
                "severity",
                "rule",
                "subject");
    }
}
