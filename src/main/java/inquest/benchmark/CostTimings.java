package inquest.benchmark;

import inquest.cost.Book;
import inquest.cost.CostView;
import inquest.cost.Leads;
import inquest.cost.Prices;
import inquest.cost.Summary;
import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.question.Baseline;
import inquest.question.Changes;
import inquest.question.Field;
import inquest.question.Overview;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.store.Store;
import inquest.text.Resources;
import inquest.ui.control.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Times breakdowns of cost, and what changed, over synthetic records of one platform. */
final class CostTimings {
    private static final TimeWindow ALL_DAYS =
            TimeWindow.ending(Instant.parse("2026-04-05T00:00:00Z"), Duration.ofDays(35));

    private static final int PAGE = 200;

    private final Store store;
    private final Platform platform;

    CostTimings(Store store, Platform platform) {
        this.store = store;
        this.platform = platform;
    }

    void write(int rows, long seed) {
        store.write(Work.silent(), db -> {
            db.update(Sql.of("SET VARIABLE jobs = ?::BIGINT", platform == Platform.BIGQUERY ? rows : 0));
            db.update(Sql.of("SET VARIABLE usage = ?::BIGINT", platform == Platform.DATABRICKS ? rows : 0));
            db.update(Sql.of("SET VARIABLE seed = ?::BIGINT", seed));
            return db.update(Sql.of(Resources.text("sql/benchmark/spend.sql")));
        });
    }

    /** A breakdown's rows come first, and then their distinct users, the chart and the totals. What changed is followed by its leads. */
    void run(BiConsumer<String, Timing> print) {
        Book book = store.read(Work.silent(), db -> Book.read(db, Prices.LIST));
        Question all = Question.of(CostView.of(book), ALL_DAYS, "");
        for (String dimension : dimensions(platform)) {
            Question question = all.groupedBy(List.of(dimension));
            List<Field> shown = question.shown(List.of());
            print.accept(
                    "By " + dimension,
                    time(db -> Pages.read(db, question, Pages.quick(question, shown), 0, PAGE), db -> {
                        if (!Pages.quick(question, shown).equals(shown)) {
                            Pages.read(db, question, shown, 0, PAGE);
                        }
                        Overview.of(db, question);
                        return Summary.of(db, book, question);
                    }));
        }
        Question lastDay = all.over(TimeWindow.ending(ALL_DAYS.to(), Duration.ofDays(1)));
        Function<Db, Changes> changes = db -> Changes.of(
                db, lastDay, lastDay.view().metric(""), Baseline.of(db, lastDay, Baseline.Kind.MONTH, ALL_DAYS.to()));
        Question culprit =
                lastDay.narrowedBy(store.read(Work.silent(), changes).culprit().orElseThrow());
        print.accept("What changed in the last day", time(changes, db -> Leads.of(db, book, culprit)));
    }

    static void runThrough(DrivenWindow window, Platform platform, BiConsumer<String, Timing> print) {
        Place cost = Place.cost(CostView.NAME_OF_VIEW);
        Place other = cost.with(Place.FILTER, "user:user-7@*");
        dimensions(platform)
                .forEach(dimension -> print.accept(
                        "By " + dimension,
                        WindowTimings.ofMove(window, other, cost.with(Place.GROUP, dimension), "#cost")));
        print.accept(
                "What changed in the last day",
                WindowTimings.ofMove(
                        window, other, cost.with(Place.GROUP, "user").with(Place.PANEL, Place.CHANGED), "#cost"));
    }

    private static List<String> dimensions(Platform platform) {
        return platform == Platform.BIGQUERY
                ? List.of("user", "project", "sku", "model", "table", "tag:team", "fingerprint", "day", "hour")
                : List.of("product", "user", "warehouse", "job", "tag:team", "run", "day", "hour");
    }

    private Timing time(Function<Db, ?> first, Function<Db, ?> rest) {
        return Timing.median(run -> {
            long start = System.nanoTime();
            store.read(Work.silent(), first);
            long rows = Timing.millisSince(start);
            store.read(Work.silent(), rest);
            return new Timing(rows, Timing.millisSince(start));
        });
    }
}
