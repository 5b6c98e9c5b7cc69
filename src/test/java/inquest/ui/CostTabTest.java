package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cost.CostQuestions;
import inquest.cost.SavedQuestion;
import inquest.model.Platform;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.saved.QuestionsScreen;
import javafx.geometry.Bounds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class CostTabTest extends WindowTest {
    @Test
    void draggingOverBigQuerysSpikeLeadsToTheGuiltyStatement() {
        openDemo(Platform.BIGQUERY);
        go(Place.of(Place.COST));
        dragOverHoursAgo(3, 0);

        assertThat(texts("#culprit").get(0)).startsWith("User scientist-03@example.com, new fingerprint");
        assertThat(texts(".verdict")).contains("Last seen running: 1 job");
        click("#culprit");
        assertThat(texts("#filter").get(0)).startsWith("user:=scientist-03@example.com fingerprint:");
        click("succeeded");
        assertThat(String.join("\n", texts("#detail"))).contains("Estimated cost", "On demand, US", "REGEXP_CONTAINS");
    }

    @Test
    void draggingOverDatabricksSpikeLeadsToTheGuiltyRunAndItsStatements() {
        openDemo(Platform.DATABRICKS);
        go(Place.of(Place.COST));
        assertThat(String.join(" ", texts("#cost-summary"))).contains("Contract discounts are not included");
        dragOverHoursAgo(10, 5);

        assertThat(texts("#culprit").get(0)).startsWith("New job attribution search");
        click(texts(".verdict").stream()
                .filter(text -> text.startsWith("Dearest run"))
                .findFirst()
                .orElseThrow());
        assertThat(texts("#detail")).contains("attribution search");
        click("Its statements");
        assertThat(texts(".filter-bar")).anyMatch(text -> text.startsWith("4 of "));
    }

    @Test
    void draggingOverFailuresSaysWhoseTheyAre() {
        openDemo(Platform.BIGQUERY);
        go(Place.queries(""));
        command("Chart: Failures");
        dragOverHoursAgo(3.2, 2.2);

        assertThat(texts("#changes"))
                .anyMatch(text -> text.startsWith("Failures rose"))
                .contains("crm-sync@example.com");
        click("#culprit");
        assertThat(texts(".explorer-grid")).contains("failed").doesNotContain("succeeded");
    }

    @Test
    void aBudgetThatIsSetBecomesAFindingWhichOpensWhatChanged() {
        openDemo(Platform.BIGQUERY);
        go(Place.of(Place.COST));
        click("Prices and budget…");
        robot.interact(
                () -> robot.lookup("#price-budget").queryTextInputControl().setText("five"));
        click("Save");
        assertThat(texts(".dialog-pane")).anyMatch(text -> text.contains("not \"five\""));
        robot.interact(
                () -> robot.lookup("#price-budget").queryTextInputControl().setText("8"));
        click("Save");

        click(texts("#cost-summary").stream()
                .filter(text -> text.startsWith("Over budget"))
                .findFirst()
                .orElseThrow());
        assertThat(texts("#finding")).anyMatch(text -> text.endsWith("over the daily budget of $8.00."));
        click("See what changed");
        assertThat(texts("#culprit").get(0)).contains("scientist-03@example.com");
    }

    @Test
    void aTriageRowOpensItsCostQuestion() {
        openDemo(Platform.DATABRICKS);
        go(Place.of(Place.TRIAGE).with(Place.SELECT, "what-cost"));
        click("Show cost by job");
        assertThat(texts("#cost .explorer-grid")).contains("attribution search");
    }

    @Test
    void unattributedAndUnpricedAreRowsThatOpen() {
        openDemo(Platform.BIGQUERY);
        go(Place.cost("cost").with(Place.GROUP, "model"));

        assertThat(texts(".explorer-grid")).contains("unattributed");
        assertThat(texts("#cost-totals")).contains("Attributed", "Unattributed", "Unpriced", "Total");
        click(texts("#cost-totals").stream()
                .filter(text -> text.endsWith("still running"))
                .findFirst()
                .orElseThrow());
        assertThat(texts("#cost .explorer-grid")).contains("running", "unknown").doesNotContain("succeeded");
    }

    @Test
    void aPlaceWithNoKnownViewOpensTheFirstQuestionAndTheTrendOwnsUpToUnpricedRecords() {
        openDemo(Platform.DATABRICKS);
        go(Place.cost("no-such-view"));
        assertThat(texts("#cost-summary")).startsWith("By product");

        click("Trend and budget");
        assertThat(texts("#cost-summary")).startsWith("Trend and budget").contains("or more");
        click(texts("#cost-totals").stream()
                .filter(text -> text.endsWith("see why"))
                .findFirst()
                .orElseThrow());
        assertThat(texts("#cost .explorer-grid")).anyMatch(text -> text.startsWith("no list price"));
    }

    @ParameterizedTest
    @EnumSource
    void everySavedQuestionIsAnsweredAndItsFirstRowOpens(Platform platform) {
        openDemo(platform);
        go(Place.of(Place.COST));
        Session session = session();
        robot.interact(() -> session.choose(Period.ALL));
        settle();
        for (SavedQuestion question : CostQuestions.ALL) {
            if (question.platforms().contains(platform)) {
                go(QuestionsScreen.placeOf(question).with(Place.SELECT, "first"));
                assertThat(onUi(() -> desk.notice().get())).as(question.name()).isEmpty();
                assertThat(texts(".filter-bar .remark")).as(question.name()).isEmpty();
                assertThat(texts("#detail")).as(question.name()).isNotEmpty();
            }
        }
    }

    private void dragOverHoursAgo(double from, double to) {
        Bounds bars = onUi(() -> robot.lookup(".histogram").queryAll().stream()
                .map(chart -> chart.localToScreen(chart.getLayoutBounds()))
                .findFirst()
                .orElseThrow());
        double hour = (bars.getWidth() - 20) / 24;
        double now = bars.getMaxX() - 12;
        robot.drag(now - from * hour, bars.getCenterY()).dropTo(now - to * hour, bars.getCenterY());
        settle();
    }
}
