package inquest.cli;

import inquest.audit.AuditView;
import inquest.cost.Book;
import inquest.cost.Leads;
import inquest.cost.Prices;
import inquest.cost.SavedQuestion;
import inquest.model.InquestException;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.question.Spelling;
import inquest.question.View;
import inquest.runs.Questions;
import inquest.store.Db;
import inquest.store.Store;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A view or a saved question, with {@code --filter} and the window. */
final class AskedOptions {
    @Parameters(
            paramLabel = "VIEW",
            description = "queries, audit, cost, or any name that \"inquest questions\" lists.")
    private String given = "";

    @Option(
            names = "--filter",
            paramLabel = "TEXT",
            description = "Such as: status:failed -user:bot@* duration_ms>5s \"a phrase\"")
    private String filter = "";

    @Mixin
    private final WindowOptions time = new WindowOptions();

    private Optional<Book> book = Optional.empty();

    /** The filter narrows that of a saved question. */
    Question question(Invocation invocation, Store store) {
        String name = given.toLowerCase(Locale.ROOT);
        Filter typed = Filter.parse(filter);
        Optional<SavedQuestion> saved = Questions.named(name);
        View view = Stream.of(QueriesView.VIEW, AuditView.VIEW)
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseGet(() -> costView(
                        invocation, store, saved.map(SavedQuestion::view).orElse(name)));
        return saved.map(known -> known.ask(view, time.window(), time.zone()).narrowedBy(filter))
                .orElseGet(() -> new Question(view, time.window(), typed, List.of(), "", time.zone()));
    }

    /** Where to look next, for the rows of a question that was made here. */
    List<Lead> leads(Db db, Question question) {
        return book.map(known -> Leads.of(db, known, question))
                .orElseGet(() -> question.view().equals(QueriesView.VIEW)
                        ? Lead.stillRunning(db, question).stream().toList()
                        : List.of());
    }

    /** The columns that a saved question names for a table; none for the usual ones. */
    List<String> columns() {
        return Questions.named(given.toLowerCase(Locale.ROOT))
                .map(SavedQuestion::columns)
                .filter(names -> !names.isEmpty())
                .map(names -> List.of(names.split(",", -1)))
                .orElse(List.of());
    }

    private View costView(Invocation invocation, Store store, String name) {
        Prices prices = Prices.of(invocation.home(), invocation.source().name());
        Book read = store.read(invocation.terminal().work(), db -> Book.read(db, prices));
        book = Optional.of(read);
        return Questions.view(read, name).orElseThrow(() -> {
            List<String> known = Stream.concat(
                            Questions.views(read).map(View::name),
                            Questions.ALL.stream().map(SavedQuestion::name))
                    .toList();
            return InquestException.input("There is no view \"" + given + "\"." + Spelling.suggestion(name, known));
        });
    }
}
