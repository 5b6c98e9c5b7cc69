package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cost.RemoteModelViews;
import inquest.googlesql.SafeForm;
import inquest.model.Platform;
import inquest.ui.control.Place;
import org.junit.jupiter.api.Test;

class RemoteModelsWindowTest extends WindowTest {
    @Test
    void aRunLeadsFromTheChartToItsRewrite() {
        openDemo(Platform.BIGQUERY);
        go(Place.cost(RemoteModelViews.RUNS)
                .with(Place.FILTER, "table:*.review_embeddings")
                .with(Place.SELECT, "first"));
        await(() -> robot.lookup("#tokens-chart").tryQuery().isPresent());
        click("Check and rewrite…");
        await(() -> texts(".dialog-pane").contains(SafeForm.DATAFORM.title()));
        assertThat(texts(".dialog-pane")).anyMatch(text -> text.startsWith("Inside this MERGE, an anti-join"));

        robot.interact(() -> robot.lookup("#checked-sql")
                .queryTextInputControl()
                .setText("DELETE d.t WHERE new AND reference.translate_to_english(b) = a"));
        await(() -> texts(".dialog-pane").stream().anyMatch(text -> text.startsWith("No rewrite is sure to be equal")));
        assertThat(texts(".dialog-pane")).doesNotContain(SafeForm.DATAFORM.title());
    }
}
