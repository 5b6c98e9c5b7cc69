package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Platform;
import inquest.ui.control.Place;
import inquest.ui.control.TimeAxis;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

final class RunsTabTest extends WindowTest {

    @Test
    void aBarOpensItsRunWhoseTasksOpenInTurn() {
        openDemo(Platform.DATABRICKS);
        go(Place.ofView("runs").with(Place.FILTER, "job:invoice*,session*rollup"));

        clickBar("#time-axis", "invoice export", 0);

        assertThat(texts("#run-pane"))
                .startsWith("succeeded", "invoice export")
                .anyMatch(text -> text.contains("worked 34 m 00 s · 1 repair"));
        assertThat(texts("#task-section"))
                .contains(
                        "Task render_us",
                        "Root cause: TimeoutError: rates.example.com did not answer within 60 seconds")
                .anyMatch(text -> text.startsWith("It ran on serverless compute"));
        clickBar("#task-axis", "render_us", 1);
        assertThat(texts("#task-section"))
                .contains("Task render_us", "succeeded")
                .doesNotContain("Stack trace");

        clickBar("#time-axis", "invoice export", 0);
        robot.push(KeyCode.UP);
        settle();
        assertThat(texts("#run-pane")).startsWith("failed", "session rollup").contains("Task rollup");
    }

    @Test
    void theHistogramAndTheAxisTakeTurns() {
        openDemo(Platform.DATABRICKS);
        go(Place.of(Place.RUNS));

        command("Show the histogram");
        assertThat(isShown("#time-axis")).isFalse();
        click("Time axis");
        assertThat(isShown("#time-axis")).isTrue();
        click("Runs by job");
        assertThat(isShown("#time-axis")).isFalse();
        click("Failed tasks");
        click("render_us");
        click("Its run");
        assertThat(texts("#run-pane")).startsWith("succeeded", "invoice export");
    }

    private boolean isShown(String id) {
        return onUi(() -> robot.lookup(id).query().getParent().isVisible());
    }

    private void clickBar(String id, String lane, int index) {
        Point2D middle = onUi(() -> {
            TimeAxis axis = robot.lookup(id).queryAs(TimeAxis.class);
            return axis.lanes().stream()
                    .filter(one -> one.title().equals(lane))
                    .findFirst()
                    .flatMap(one -> axis.positionOf(one.bars().get(index).id()))
                    .map(axis::localToScreen)
                    .orElseThrow();
        });
        robot.clickOn(middle);
        settle();
    }
}
