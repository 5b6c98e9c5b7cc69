package inquest.ui.explorer;

import inquest.question.Field;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.Db;
import inquest.ui.control.Place;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/** What an explorer shows besides its chart and grid. Methods that take a {@link Db} run in the background. */
public interface Extras {
    Extras NONE = new Extras() {};

    /** What stands above the chart and under the grid. */
    record Frame(Node above, Node below) {}

    /** Where the rows of a question lead. */
    default List<Lead> leads(Db db, Question question) {
        return List.of();
    }

    /** Reads what the frame needs, and returns what builds it. */
    default Optional<Supplier<Frame>> frame(Db db, Question question, Place place) {
        return Optional.empty();
    }

    /** For a view whose rows take time, how they lie on the time axis that then stands in for its histogram. */
    default Optional<Lanes> lanes(View view) {
        return Optional.empty();
    }

    /** What a chart of this question and metric should stay under each day. */
    default Optional<BigDecimal> dailyBudget(Question question, Field metric) {
        return Optional.empty();
    }
}
