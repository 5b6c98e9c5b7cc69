package inquest.question;

import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.text.ShellWords;
import java.util.List;
import java.util.Optional;

/**
 * Somewhere worth looking next, such as the run behind a spike.
 *
 * @param view the name of the view to open
 * @param window where its rows are, if they may lie outside the present window
 */
public record Lead(String title, String view, String filter, String sort, Optional<TimeWindow> window) {
    /** Whether it is to many rows, the largest first, and not to one thing. */
    public boolean isRanking() {
        return !sort.isEmpty();
    }

    /** The arguments that show its rows, for a POSIX shell. */
    public String command() {
        return "show " + view + (filter.isEmpty() ? "" : " --filter " + ShellWords.quote(filter))
                + (sort.isEmpty() ? "" : " --sort " + sort)
                + window.filter(TimeWindow::hasStart)
                        .map(span -> " --from " + span.from())
                        .orElse("")
                + window.filter(TimeWindow::hasEnd)
                        .map(span -> " --to " + span.to())
                        .orElse("");
    }

    /** The rows of a question that still run, whenever they began. */
    public static Optional<Lead> stillRunning(Db db, Question question) {
        return stillRunning(db, question, TimeWindow.ALL);
    }

    /** Where all that still runs is known to lie in {@code recent}, which is quicker to search. */
    public static Optional<Lead> stillRunning(Db db, Question question, TimeWindow recent) {
        Question running = question.groupedBy(List.of()).over(recent).narrowedBy("status:running,queued");
        long count = Pages.count(db, running);
        return count == 0
                ? Optional.empty()
                : Optional.of(new Lead(
                        "Last seen running: "
                                + Formats.count(count, question.view().noun()),
                        question.view().name(),
                        running.filter().text(),
                        "",
                        Optional.of(recent)));
    }
}
