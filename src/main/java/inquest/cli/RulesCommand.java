package inquest.cli;

import inquest.findings.Rules;
import inquest.findings.Thresholds;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Listed;
import inquest.question.View;
import inquest.store.Store;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code inquest rules}. */
@Command(name = "rules", description = "Sets the thresholds of a source's rules, and lists them.")
final class RulesCommand implements Runnable {
    private static final View VIEW = View.ofList(
            Topic.QUERIES,
            "threshold",
            List.of(
                    Field.of("key", "Key", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("value", "Value", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("meaning", "Meaning", Field.Type.NAME, Field.Trait.SHOWN),
                    Field.of("yours", "Set by you", Field.Type.BOOL, Field.Trait.SHOWN),
                    Field.of("rule", "Rule", Field.Type.NAME),
                    Field.of("finds", "The rule finds", Field.Type.NAME)),
            "key || meaning");

    @Parameters(paramLabel = "KEY=VALUE", description = "Such as failure-burst.count=50. No value undoes it.")
    private Map<String, String> edits = new LinkedHashMap<>();

    @Mixin
    private final ListOptions list = new ListOptions();

    private final Invocation invocation;

    RulesCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        String source = invocation.source().name();
        Thresholds thresholds = Thresholds.of(invocation.home(), source).with(edits);
        if (!edits.isEmpty()) {
            thresholds.save(invocation.home(), source);
        }
        List<Row> rows = Rules.ALL.stream()
                .flatMap(rule -> rule.about().thresholds().stream()
                        .map(threshold -> new Row(Map.of(
                                "key", Thresholds.key(rule, threshold),
                                "value", thresholds.value(rule, threshold).toPlainString(),
                                "meaning", threshold.meaning(),
                                "yours", thresholds.edited().containsKey(Thresholds.key(rule, threshold)),
                                "rule", rule.about().name(),
                                "finds", rule.about().finds()))))
                .toList();
        try (Store store = invocation.home().open(source)) {
            list.print(invocation.terminal(), store, Listed.of(VIEW, rows, "key"), "", ZoneOffset.UTC);
        }
    }
}
