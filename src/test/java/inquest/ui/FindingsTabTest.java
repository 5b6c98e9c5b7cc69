package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Platform;
import inquest.source.bigquery.JobsView;
import inquest.ui.control.Place;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FindingsTabTest extends WindowTest {
    @Test
    void aFindingShowsItsEvidenceAndLeadsToItsCause() {
        openDemo(Platform.BIGQUERY);
        go(Place.of(Place.TRIAGE));
        assertThat(texts("#findings")).contains("High", "Table late", "example-shop.raw.refunds");

        go(Place.of(Place.TRIAGE).with(Place.FINDING, "table-late example-shop.marts.fct_orders"));
        assertThat(texts("#finding-evidence"))
                .contains("failed", "succeeded")
                .anyMatch(text -> text.contains("loyalty_credit"));
        click("Its writes");
        assertThat(texts("#detail")).anyMatch(text -> text.contains("loyalty_credit"));

        command("Back");
        assertThat(texts("#finding")).anyMatch(text -> text.startsWith("example-shop.marts.fct_orders is late"));
        click("First broken upstream");
        assertThat(texts(".root")).anyMatch(text -> text.contains("example-shop.marts.fct_orders has failed"));
    }

    @Test
    void aThresholdIsEditedInTheWindowAndUncheckedRulesSayWhy() {
        store(
                JobsView.FEED,
                IntStream.range(0, 3).mapToObj(i -> """
                {'job_id': 'j%d', 'project_id': 'p', 'creation_time': '2026-03-10 12:00:00', 'state': 'DONE', 'job_type': 'QUERY',
                    'query': 'SELECT x', 'error_result': {'reason': 'invalidQuery', 'message': 'Unrecognized name: x at [1:8]'}}""".formatted(i)).toArray(String[]::new));
        open("test");
        go(Place.of(Place.TRIAGE));
        assertThat(texts("#findings"))
                .contains("No findings", "A rule that was not checked says nothing about health.");

        command("Rules and thresholds");
        assertThat(texts("#rules")).contains("Not checked", "No daily budget is set.");
        type("#threshold-failure-burst-count", "many");
        click("Save");
        assertThat(texts(".dialog-pane")).anyMatch(text -> text.contains("not \"many\""));
        type("#threshold-failure-burst-count", "3");
        click("Save");
        assertThat(texts("#findings")).contains("1 finding", "invalidQuery", "3 statements failed");

        robot.interact(() -> robot.lookup("#symptom-search")
                .queryTextInputControl()
                .replaceSelection("Unrecognized\nname: x at [1:8]"));
        settle();
        assertThat(texts("#symptom")).anyMatch(text -> text.contains("worked before"));
        click("#symptom-search");
        robot.push(KeyCode.ENTER);
        settle();
        assertThat(texts("#detail")).contains("SELECT x");
    }

    @Test
    void pastedSqlKeepsItsLinesOnTheWayToItsCheck() {
        store(JobsView.FEED);
        open("test");
        go(Place.of(Place.TRIAGE));
        robot.interact(
                () -> robot.lookup("#symptom-search").queryTextInputControl().replaceSelection("""
                INSERT d.t -- only what is new
                SELECT * FROM ML.GENERATE_EMBEDDING(MODEL d.m, (SELECT content FROM d.s WHERE is_new))"""));
        click("Check this SQL for a model call that bills for every row");
        assertThat(texts(".dialog-pane")).anyMatch(text -> text.contains("TEMP TABLE"));
    }

    private void type(String field, String text) {
        robot.interact(() -> robot.lookup(field).queryTextInputControl().setText(text));
    }
}
