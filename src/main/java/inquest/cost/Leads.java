package inquest.cost;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Holdings;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.Tags;
import inquest.question.View;
import inquest.store.Db;
import inquest.text.Formats;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The way from some cost to the statements and runs behind it. */
public final class Leads {
    private Leads() {}

    /** For the rows of a question of any cost view. */
    public static List<Lead> of(Db db, Book book, Question question) {
        if (question.view().name().equals("tags")) {
            return ofTag(db, book, question);
        }
        if (question.view().name().endsWith("shares")) {
            return ofShares(db, question);
        }
        if (!question.view().name().equals(CostView.NAME_OF_VIEW)) {
            return List.of();
        }
        List<Lead> leads = new ArrayList<>();
        if (book.has(Platform.BIGQUERY)) {
            Lead.stillRunning(db, question).ifPresent(leads::add);
            dearest(db, question.narrowedBy("platform:bigquery").groupedBy(List.of()))
                    .ifPresent(job -> leads.add(new Lead(
                            "Dearest job: " + costOf(job, question) + " at "
                                    + Formats.minute(job.time("time").orElse(Instant.EPOCH), question.zone()),
                            "queries",
                            Filter.term("id", job.get("id")),
                            "",
                            Optional.empty())));
        }
        if (book.has(Platform.DATABRICKS)) {
            dearest(db, question.narrowedBy("run:*").groupedBy(List.of("run")))
                    .ifPresent(run -> leads.addAll(ofRun(db, book, question, run)));
            dearest(db, question.narrowedBy("warehouse_id:*").groupedBy(List.of("warehouse", "warehouse_id")))
                    .ifPresent(warehouse -> leads.add(new Lead(
                            "Statements on " + warehouse.get("warehouse") + ", with their estimated shares",
                            "shares",
                            Filter.term("warehouse_id", warehouse.get("warehouse_id")),
                            "-cost",
                            Optional.empty())));
        }
        return leads;
    }

    /** A run that goes on adds a slice each hour, so it is among those of the last day stored. */
    static Optional<Lead> runningRuns(Db db, Book book, String filter) {
        Question runs = Question.of(CostQuestions.view(book, "runs").orElseThrow(), TimeWindow.ALL, filter);
        return Holdings.of(db, Topic.RUNS)
                .newest()
                .flatMap(newest -> Lead.stillRunning(db, runs, TimeWindow.since(newest.minus(1, ChronoUnit.DAYS))));
    }

    private static List<Lead> ofTag(Db db, Book book, Question question) {
        List<Row> values =
                db.rows(Selection.of(question.groupedBy(List.of())).slice(0, 2).sql());
        return values.stream()
                .filter(row -> values.size() == 1
                        && row.text("key").filter(Tags::isOffered).isPresent())
                .map(row -> new Lead(
                        "What this was spent on",
                        CostView.NAME_OF_VIEW,
                        CostView.of(book)
                                .field(View.TAG + row.get("key"), question.zone(), question.window())
                                .term(row.get("value")),
                        "-cost",
                        Optional.empty()))
                .toList();
    }

    private static List<Lead> ofShares(Db db, Question question) {
        return dearest(db, question.narrowedBy("statement_id:*").groupedBy(List.of("statement_id"))).stream()
                .map(statement -> new Lead(
                        "Dearest statement: an estimated share of " + costOf(statement, question),
                        "queries",
                        Filter.term("id", statement.get("statement_id")),
                        "",
                        Optional.of(TimeWindow.ALL)))
                .toList();
    }

    private static List<Lead> ofRun(Db db, Book book, Question question, Row run) {
        String job = Filter.term("job_key", run.get("job_key"));
        String filter = job + " " + Filter.term("run_id", run.get("run"));
        Question runs = Question.of(CostQuestions.view(book, "runs").orElseThrow(), question.window(), filter);
        String status = Pages.read(db, runs, List.of(), 0, 1).stream()
                .flatMap(row -> row.text("status").stream())
                .findFirst()
                .orElse("status unknown");
        List<Lead> leads = new ArrayList<>();
        runningRuns(db, book, job).ifPresent(leads::add);
        leads.add(new Lead(
                "Dearest run: " + run.get("run") + " of " + run.text("job").orElse("an unknown job") + ", "
                        + costOf(run, question) + " in this window, " + status,
                "runs",
                filter,
                "",
                Optional.of(question.window())));
        return leads;
    }

    private static Optional<Row> dearest(Db db, Question question) {
        return Pages.read(db, question.sortedBy("-cost"), List.of(CostView.COST), 0, 1).stream()
                .filter(row -> row.get("cost") != null)
                .findFirst();
    }

    private static String costOf(Row row, Question question) {
        return CostView.COST.formatIn(row, question.zone());
    }
}
