package inquest.findings;

import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Listed;
import inquest.question.View;
import inquest.store.Db;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What all rules say of a window.
 *
 * @param found the worst first
 * @param unchecked why each rule that could not be checked was not, by its name
 */
public record Findings(List<Finding> found, SortedMap<String, String> unchecked) {
    private static final List<Rule> RULES = List.of(new OverBudget());

    private static final View VIEW = View.ofList(
            Topic.QUERIES,
            "finding",
            List.of(
                    Field.of("rule", "Rule", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("severity", "Severity", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("subject", "Subject", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("summary", "Summary", Field.Type.NAME, Field.Trait.SHOWN)),
            "summary");

    public static Findings of(Db db, Prices prices, TimeWindow window, ZoneId zone) {
        Rule.Scope scope = new Rule.Scope(db, Book.read(db, prices), window, zone);
        List<Finding> found = new ArrayList<>();
        SortedMap<String, String> unchecked = new TreeMap<>();
        for (Rule rule : RULES) {
            rule.obstacle(scope)
                    .ifPresentOrElse(why -> unchecked.put(rule.name(), why), () -> found.addAll(rule.check(scope)));
        }
        found.sort(Comparator.comparing(Finding::severity));
        return new Findings(found, unchecked);
    }

    public Listed listed() {
        return Listed.of(
                VIEW,
                found.stream()
                        .map(finding -> new Row(Map.of(
                                "rule", finding.rule(),
                                "severity", finding.severity().id(),
                                "subject", finding.subject(),
                                "summary", finding.summary())))
                        .toList(),
                "severity",
                "rule",
                "subject");
    }
}
