package inquest.triage;

import inquest.model.Platform;
import inquest.question.Filter;
import inquest.source.ConsoleLinks;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A button of the triage table: it opens a place in Inquest or a page in the vendor's console. */
public sealed interface Evidence {
    String TABLE = "{table}";
    String PROJECT = "{project}";

    String label();

    Set<Platform> platforms();

    enum Tab {
        QUERIES,
        AUDIT,
        COVERAGE
    }

    enum Direction {
        UP,
        DOWN,
        BOTH
    }

    /**
     * A tab. The filter, sort and grouping are as a {@link Question} takes them, and empty for coverage.
     *
     * @param filter may hold {@code {table}}
     */
    record Place(String label, Set<Platform> platforms, Tab tab, String filter, String sort, List<String> groupBy)
            implements Evidence {
        public boolean needsTable() {
            return filter.contains(TABLE);
        }

        /** The name stays one value, whatever it holds. */
        public String filterFor(String table) {
            return filter.replace(TABLE, Filter.quote(table));
        }
    }

    /** The parts of a table's page. */
    enum Part {
        STORY,
        COLUMNS,
        ACCESS,
        PROTECTED,
        GRANTS,
        CHECK
    }

    /** A part of the page of a table that the screen asks for. */
    record TablePage(String label, Set<Platform> platforms, Part part) implements Evidence {}

    /** A saved question of the Runs or the Cost tab, by its name. */
    record Saved(String label, Set<Platform> platforms, String question) implements Evidence {}

    /** The Lineage tab, for a table that the screen asks for. */
    record Lineage(String label, Set<Platform> platforms, Direction direction) implements Evidence {}

    /**
     * A page in the vendor's console.
     *
     * @param path as {@link ConsoleLinks#page} takes it, but it may hold {@code {project}}
     */
    record Page(String label, Platform platform, String path) implements Evidence {
        @Override
        public Set<Platform> platforms() {
            return Set.of(platform);
        }

        /** Empty where the source has no console. */
        public Optional<URI> address(ConsoleLinks links, String project) {
            return links.page(platform, path.replace(PROJECT, ConsoleLinks.encode(project)));
        }
    }
}
