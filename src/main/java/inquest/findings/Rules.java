package inquest.findings;

import java.util.List;

/** Every rule. */
public final class Rules {
    public static final List<Rule> ALL = List.of(
            // Failures
            new FailureBurst(),
            new DeniedBurst(),
            new RiskyChange(),

            // Runs
            new JobFailed(),

            // Pipelines and clusters
            new DroppedRecords(),
            new InitScriptFailure(),

            // Data
            new TableLate(),
            new ZeroRowsWritten(),

            // Speed
            new SlowerThanUsual(),
            new Queueing(),

            // Spark stages
            new TaskSkew(),
            new HeavyShuffle(),
            new Spill(),

            // Models and dbt
            new RemoteModelInDml(),
            new RemoteModelWaste(),
            new CopyPartitions(),

            // Money
            new CostSpike(),
            new OverBudget());

    private Rules() {}
}
