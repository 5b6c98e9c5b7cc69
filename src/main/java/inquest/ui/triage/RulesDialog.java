package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import inquest.findings.Findings;
import inquest.findings.Rule;
import inquest.findings.RuleResult;
import inquest.findings.Threshold;
import inquest.findings.Thresholds;
import inquest.text.Formats;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Session;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Says what each rule finds and whether it was checked, and edits its thresholds. An empty field means the usual. */
final class RulesDialog {
    private final Session session;
    private final Map<String, TextField> inputs = new LinkedHashMap<>();

    private RulesDialog(Session session) {
        this.session = session;
    }

    static void open(Session session, Findings findings) {
        new RulesDialog(session).show(findings);
    }

    private void show(Findings findings) {
        VBox rules = new VBox(14);
        rules.setId("rules");
        rules.setPadding(new Insets(2, 16, 2, 2));
        findings.results().stream()
                .sorted(Comparator.comparing(RuleResult::state).reversed())
                .forEach(result -> rules.getChildren().add(part(result, findings.thresholds())));
        ScrollPane scroller = Widgets.scrolling(rules);
        scroller.setPrefSize(640, Math.min(600, session.desk().stage().getHeight() - 240));
        Dialogs.form(
                session.desk(),
                "Rules and thresholds of " + session.source().name(),
                new VBox(8, scroller),
                scroller,
                "Save",
                () -> save(findings.thresholds()));
    }

    private Node part(RuleResult result, Thresholds thresholds) {
        Rule rule = result.rule();
        Label state = Widgets.label(
                result.state() == RuleResult.State.NOT_CHECKED
                        ? result.state().title()
                        : result.state().title() + ": "
                                + (result.found().isEmpty()
                                        ? "nothing found"
                                        : Formats.count(result.found().size(), "finding")));
        state.setGraphic(
                result.state() != RuleResult.State.CHECKED
                        ? Widgets.icon(Feather.HELP_CIRCLE, Theme.Role.WARNING)
                        : result.found().isEmpty()
                                ? Widgets.icon(Feather.CHECK, Theme.Role.SUCCESS)
                                : Widgets.icon(Feather.ALERT_TRIANGLE, Theme.Role.DANGER));
        VBox part = new VBox(
                3,
                Widgets.row(Widgets.label(rule.about().title(), Styles.TEXT_BOLD), Widgets.spacer(), state),
                Widgets.paragraph(rule.about().finds(), Styles.TEXT_MUTED));
        if (!result.why().isEmpty()) {
            part.getChildren().add(Widgets.paragraph(Formats.upperFirst(result.why()) + ".", "remark"));
        }
        for (Threshold threshold : rule.about().thresholds()) {
            String key = Thresholds.key(rule, threshold);
            TextField input = new TextField(
                    thresholds.edited().containsKey(key)
                            ? thresholds.value(rule, threshold).toPlainString()
                            : "");
            input.setId("threshold-" + key.replace('.', '-'));
            input.setPromptText(Thresholds.USUAL.value(rule, threshold).toPlainString());
            input.setPrefColumnCount(7);
            input.setMinWidth(Region.USE_PREF_SIZE);
            input.getStyleClass().add(Styles.SMALL);
            Label meaning = Widgets.paragraph(threshold.meaning());
            meaning.setLabelFor(input);
            inputs.put(key, input);
            part.getChildren().add(Widgets.row(input, meaning));
        }
        return part;
    }

    private void save(Thresholds before) {
        Map<String, String> edits = new HashMap<>();
        inputs.forEach((key, input) -> edits.put(key, input.getText()));
        Thresholds thresholds = before.with(edits);
        String source = session.source().name();
        session.tasks()
                .run(
                        work -> {
                            thresholds.save(session.desk().home(), source);
                            return true;
                        },
                        saved -> session.markChanged());
    }
}
