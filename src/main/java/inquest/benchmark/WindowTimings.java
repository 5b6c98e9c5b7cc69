package inquest.benchmark;

import static inquest.benchmark.DrivenWindow.act;
import static inquest.benchmark.DrivenWindow.onUi;

import inquest.ui.control.Place;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.TableView;

/** Times scenarios in the real window, from the action to the layout of the frame that shows the answer. */
final class WindowTimings {
    private WindowTimings() {}

    static Timing of(DrivenWindow window, Scenario scenario) {
        Place place = Place.queries(scenario.filter())
                .with(Place.SORT, scenario.sort())
                .with(Place.GROUP, scenario.group());
        if (scenario.row() == 0) {
            return ofMove(window, Place.queries("type:MERGE"), place, "#queries");
        }
        return Timing.median(run -> {
            window.open(place);
            window.awaitIdle();
            TableView<?> grid = (TableView<?>) window.find("#queries .explorer-grid");
            long start = System.nanoTime();
            act(() -> grid.scrollTo((int) (scenario.row() * grid.getItems().size())));
            window.frame(() -> true).join();
            window.awaitIdle();
            return new Timing(Timing.millisSince(start), Timing.millisSince(start));
        });
    }

    /** Each run starts from another answer of the same explorer, so that the grid has everything to draw. */
    static Timing ofMove(DrivenWindow window, Place other, Place place, String explorer) {
        return Timing.median(run -> {
            window.open(other);
            window.awaitIdle();
            TableView<?> grid = (TableView<?>) window.find(explorer + " .explorer-grid");
            List<?> before = onUi(grid::getItems);
            long start = System.nanoTime();
            window.open(place);
            CompletableFuture<Long> rows =
                    window.frame(() -> System.identityHashCode(grid.getItems()) != System.identityHashCode(before));
            long all = window.awaitIdle();
            return new Timing((rows.join() - start) / 1_000_000, (all - start) / 1_000_000);
        });
    }
}
