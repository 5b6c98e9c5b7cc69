package inquest.cost;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.question.Question;
import inquest.question.View;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/**
 * A named question of the Cost or the Runs tab.
 *
 * @param name what {@code inquest show} calls it
 * @param title at most 30 characters, for the side bar
 * @param by dimensions, with commas between them
 * @param columns those to show, with commas between them; empty for the usual ones
 * @param needsAMonth whether it is a trend, which the window opens on at least 30 days
 */
public record SavedQuestion(
        String name,
        String title,
        Section section,
        Set<Platform> platforms,
        String view,
        String filter,
        String by,
        String sort,
        String columns,
        boolean needsAMonth) {

    /** The headings of the side bar, in order. */
    public enum Section {
        SPEND("Spend"),
        JOBS("Jobs and statements"),
        MODELS("dbt models"),
        REMOTE_MODELS("Remote models"),
        SAVINGS("Savings"),
        FAILURES("Failures"),
        CAPACITY("Capacity"),
        STORAGE("Storage"),
        INGESTION("Ingestion"),
        RUNS("Jobs"),
        PIPELINES("Pipelines"),
        CLUSTERS("Clusters"),
        LOGS("Logs");

        private final String title;

        Section(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    /** All rows of a view, in their usual order. With no platform named, it is for both. */
    public static SavedQuestion of(String name, String title, Section section, String view, Platform... platforms) {
        return new SavedQuestion(
                name,
                title,
                section,
                Set.of(platforms.length == 0 ? Platform.values() : platforms),
                view,
                "",
                "",
                "",
                "",
                false);
    }

    public SavedQuestion where(String condition) {
        return new SavedQuestion(name, title, section, platforms, view, condition, by, sort, columns, needsAMonth);
    }

    public SavedQuestion by(String dimensions) {
        return new SavedQuestion(name, title, section, platforms, view, filter, dimensions, sort, columns, needsAMonth);
    }

    public SavedQuestion sortedBy(String column) {
        return new SavedQuestion(name, title, section, platforms, view, filter, by, column, columns, needsAMonth);
    }

    public SavedQuestion showing(String names) {
        return new SavedQuestion(name, title, section, platforms, view, filter, by, sort, names, needsAMonth);
    }

    public SavedQuestion overAMonth() {
        return new SavedQuestion(name, title, section, platforms, view, filter, by, sort, columns, true);
    }

    public Question ask(View asked, TimeWindow window, ZoneId zone) {
        return new Question(
                asked, window, Filter.parse(filter), by.isEmpty() ? List.of() : List.of(by.split(",", -1)), sort, zone);
    }
}
