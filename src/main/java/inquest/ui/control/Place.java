package inquest.ui.control;

import inquest.question.Lead;
import inquest.runs.RunQuestions;
import java.util.HashMap;
import java.util.Map;

/** Somewhere to go: a tab, and what it should show. Back returns to one. */
public record Place(String tab, Map<String, String> state) {
    public static final String TRIAGE = "triage";
    public static final String QUERIES = "queries";
    public static final String LINEAGE = "lineage";
    public static final String AUDIT = "audit";
    public static final String CATALOG = "catalog";

    public static final String RUNS = "runs";
    public static final String COST = "cost";

    /** Not a tab: the dialog that says what the store holds. */
    public static final String COVERAGE = "coverage";

    /** Keys of the state of Queries and Audit. With {@code SELECT} set, the first row is opened. */
    public static final String FILTER = "filter";

    public static final String GROUP = "group";
    public static final String SORT = "sort";
    public static final String SELECT = "select";

    /** Keys of an explorer's chart and of what changed in it. */
    public static final String METRIC = "metric";

    public static final String STEP = "step";
    public static final String BASELINE = "baseline";

    /** The panel of an explorer that tells what changed. */
    public static final String CHANGED = "changed";

    /** Keys of the state of Runs and Cost: its view, the saved question that led there, and the columns that it names. */
    public static final String VIEW = "view";

    public static final String QUESTION = "question";
    public static final String COLUMNS = "columns";

    /** Keys of the state of Lineage. The direction is {@code up}, {@code down} or empty for both. */
    public static final String TABLE = "table";

    public static final String DIRECTION = "direction";

    /** The picked column of the table, in Lineage and Catalog. */
    public static final String COLUMN = "column";

    /** The panel to open: in Lineage {@code impact}, {@code cause} or {@code difference}, in Catalog a part of the page. */
    public static final String PANEL = "panel";

    /** The key of the state of Triage that names a finding: its rule, a space and its subject. */
    public static final String FINDING = "finding";

    public static Place of(String tab) {
        return new Place(tab, Map.of());
    }

    public static Place queries(String filter) {
        return of(QUERIES).with(FILTER, filter);
    }

    public static Place audit(String filter) {
        return of(AUDIT).with(FILTER, filter);
    }

    public static Place cost(String view) {
        return of(COST).with(VIEW, view);
    }

    /** A view, in the tab that is its home. */
    public static Place ofView(String view) {
        return view.equals(QUERIES) || view.equals(AUDIT)
                ? of(view)
                : of(RunQuestions.hasView(view) ? RUNS : COST).with(VIEW, view);
    }

    /** Opens the first row of a lead. */
    public static Place of(Lead lead) {
        return ofView(lead.view())
                .with(FILTER, lead.filter())
                .with(SORT, lead.sort())
                .with(SELECT, "first");
    }

    public static Place lineage(String table) {
        return of(LINEAGE).with(TABLE, table);
    }

    public static Place catalog(String table) {
        return of(CATALOG).with(TABLE, table);
    }

    public Place with(String key, String value) {
        Map<String, String> changed = new HashMap<>(state);
        changed.put(key, value);
        return new Place(tab, Map.copyOf(changed));
    }

    /** Empty if it is not set. */
    public String get(String key) {
        return state.getOrDefault(key, "");
    }
}
