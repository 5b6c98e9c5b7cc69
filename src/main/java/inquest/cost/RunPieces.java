package inquest.cost;

import inquest.store.Sql;
import inquest.text.Resources;

/** The slices of runs and tasks together with what the Jobs API adds to them; see {@code sql/runs/pieces.sql}. */
public final class RunPieces {
    private RunPieces() {}

    /** {@code which} is a condition that keeps or drops all rows of a run alike. */
    public static Sql ofRuns(Sql which) {
        return of("run_slices", which, "run_id", "");
    }

    public static Sql ofTasks(Sql which) {
        return of("task_slices", which, "task_run_id", ", NULL::TIMESTAMP AS resumed, NULL::BIGINT AS idle_ms");
    }

    /** See {@code sql/runs/failed-tasks.sql}. */
    public static Sql failedTasks(Sql pieces) {
        return Sql.compose(Resources.text("sql/runs/failed-tasks.sql"), pieces);
    }

    /** See {@code sql/runs/usual.sql}. */
    static Sql usualOfRuns(Sql which) {
        return usual("run_id", "project, job_id", ofRuns(which));
    }

    public static Sql usualOfTasks(Sql which) {
        return usual("task_run_id", "project, job_id, task", ofTasks(which));
    }

    private static Sql usual(String run, String thing, Sql pieces) {
        return Sql.compose(Resources.text("sql/runs/usual.sql").formatted(run, thing), pieces);
    }

    private static Sql of(String table, Sql which, String key, String lacking) {
        String rows = "SELECT * EXCLUDE (id, rank, borrowed) FROM " + table + " WHERE {}";
        return Sql.compose(Resources.text("sql/runs/pieces.sql").formatted(rows, key, lacking), which);
    }
}
