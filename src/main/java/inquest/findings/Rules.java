package inquest.findings;

import java.util.List;

/** Every rule. */
public final class Rules {
    public static final List<Rule> ALL = List.of(
            // Failures

            // Runs

            // Pipelines and clusters

            // Data

            // Speed

            // Spark stages

            // Models and dbt

            // Money
            new OverBudget());

    private Rules() {}
}
