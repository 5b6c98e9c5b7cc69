package inquest.source.databricks;

import inquest.source.Feed;
import java.util.List;

/** The timelines of job and task runs. */
public final class RunTables {
    public static final List<Feed> ALL = List.of();

    private RunTables() {}
}
