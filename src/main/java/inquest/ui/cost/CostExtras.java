package inquest.ui.cost;

import inquest.cost.Book;
import inquest.cost.Leads;
import inquest.cost.RemoteModelViews;
import inquest.cost.Summary;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.store.Db;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.explorer.Extras;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** What the Cost tab puts around an explorer. */
public record CostExtras(Session session, Book book) implements Extras {
    @Override
    public List<Lead> leads(Db db, Question question) {
        return Leads.of(db, book, question);
    }

    @Override
    public Optional<Supplier<Frame>> frame(Db db, Question question, Place place) {
        Summary summary = Summary.of(db, book, question);
        List<Row> runs =
                question.view().name().equals(RemoteModelViews.RUNS) ? TokensChart.read(db, question) : List.of();
        return Optional.of(() -> {
            Node head = new SummaryPane(session, question, place, summary);
            return new Frame(
                    runs.isEmpty() ? head : new VBox(head, new TokensChart(session, runs)),
                    new TotalsPane(session, question, place, summary.totals()));
        });
    }

    /** A budget is for the whole source, so a part of it is not held against it. */
    @Override
    public Optional<BigDecimal> dailyBudget(Question question, Field metric) {
        return book.prices()
                .budget()
                .filter(budget ->
                        Summary.isWholeEstimate(question) && metric.name().equals("cost"));
    }
}
