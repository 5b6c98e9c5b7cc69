package inquest.source.demo;

import inquest.model.Platform;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Plays a workload: what it sends, how long that takes, and what fails. */
final class Simulator {
    private static final double CACHED_TILES = 0.3;
    private static final double ACCIDENTS = 0.004;

    private final Company company;
    private final Platform platform;
    private final Dice dice;
    private final long now;

    Simulator(Company company, Platform platform, Dice dice, Instant now) {
        this.company = company;
        this.platform = platform;
        this.dice = dice;
        this.now = now.toEpochMilli();
    }

    /** Every step in turn, up to the present. What depends on a failed step is skipped. */
    List<Execution> scheduled(Workload workload, long start, boolean mayGoWrong) {
        Run run = begin(workload, start, true);
        List<Execution> executions = new ArrayList<>();
        Set<String> unbuilt = new HashSet<>();
        long time = workload.script() ? start + 1 : start;
        for (Workload.Step step : workload.steps()) {
            for (int partition = 0; partition < Math.max(1, step.repeat()) && time < now; partition++) {
                Execution execution = execute(run, step, executions.size(), partition, time, mayGoWrong);
                boolean skipped = !unbuilt.isEmpty()
                        && (workload.script()
                                || !Collections.disjoint(
                                        unbuilt, execution.draft().stored()));
                if (skipped || execution.failure() != null) {
                    unbuilt.add(execution.draft().target());
                }
                if (!skipped) {
                    executions.add(execution);
                    time = execution.end() + dice.between(150, 900);
                }
            }
        }
        if (workload.script() && !executions.isEmpty()) {
            executions.add(0, script(run, start, List.copyOf(executions)));
        }
        return executions;
    }

    /** What someone asks for at once: the tiles of a dashboard, or else one of the steps. */
    List<Execution> requested(Workload workload, long start, boolean traced) {
        Run run = begin(workload, start, traced);
        List<Workload.Step> steps =
                run.tool() == Workload.Tool.DASHBOARD ? workload.steps() : List.of(dice.skewed(workload.steps()));
        List<Execution> executions = new ArrayList<>();
        steps.forEach(step -> executions.add(execute(run, step, executions.size(), 0, start, true)));
        return executions;
    }

    private Run begin(Workload workload, long start, boolean traced) {
        String user = Run.address(new Drafter(company, dice, dayOf(start)).fill(workload.user()));
        return new Run(
                workload,
                Objects.requireNonNull(workload.via().get(platform)),
                dice.hex() + dice.hex(),
                user,
                company.team(user),
                traced);
    }

    private Execution execute(
            Run run, Workload.Step step, int position, int partition, long start, boolean mayGoWrong) {
        LocalDate day = dayOf(start);
        Drafter drafter = new Drafter(company, dice, day).with("user", run.user());
        if (step.repeat() > 0) {
            drafter.with("partition", day.minusDays(partition).format(DateTimeFormatter.BASIC_ISO_DATE));
        }
        Optional<Company.Edit> edit = company.edits().stream()
                .filter(change ->
                        hasBegun(change.minutesAgo(), start) && change.step().equals(step.title()))
                .findFirst();
        String body = edit.map(change -> step.sql().replace(change.replace(), change.with()))
                .orElse(step.sql());
        Draft draft = drafter.draft(step, body, run.workload().script() ? "" : commentOf(run), ago(start));
        edit.ifPresent(change -> drafter.with("detail", change.detail()));
        String refusal = edit.map(Company.Edit::error)
                .filter(error -> !error.isEmpty())
                .or(() -> oldName(draft, start, drafter))
                .or(() -> outage(run, draft, start, drafter))
                .orElse(step.seconds() == 0 ? step.error() : "");

        Measures measures;
        String error = refusal;
        if (!refusal.isEmpty()) {
            measures = Measures.withoutReading(dice, 0, false);
        } else if (mayBeCached(run, draft) && dice.chance(CACHED_TILES)) {
            measures = Measures.withoutReading(dice, 1 + dice.around(40, 1.4), true);
        } else {
            measures = Measures.of(company, step, draft, platform == Platform.DATABRICKS, dice);
            error = step.error().isEmpty() && mayGoWrong ? accident(draft, drafter) : step.error();
            measures = error.isEmpty() && !isDry(draft, start) ? measures : measures.withoutOutput();
        }
        Company.Failure failure = error.isEmpty() ? null : worded(company.error(error), draft, drafter);
        Execution.State state = Execution.State.at(now, start, measures);
        return new Execution(dice.uuid(), run, position, draft, start, measures, failure, state, List.of());
    }

    private Optional<String> outage(Run run, Draft draft, long start, Drafter drafter) {
        for (Company.Outage outage : company.outages()) {
            if (hasBegun(outage.minutesAgo(), start)
                    && draft.stored().contains(outage.table())
                    && (outage.user().isEmpty() || run.user().startsWith(outage.user() + "@"))) {
                drafter.with("detail", outage.table());
                return Optional.of(outage.error());
            }
        }
        return Optional.empty();
    }

    private Optional<String> oldName(Draft draft, long start, Drafter drafter) {
        for (Company.Rename rename : company.renames()) {
            if (hasBegun(rename.minutesAgo(), start)
                    && draft.inputs().contains(rename.table())
                    && draft.body().contains(rename.from())) {
                String candidates = String.join(
                        "`, `", company.columns(rename.table(), ago(start)).keySet());
                drafter.with("detail", rename.from()).with("candidates", "`" + candidates + "`");
                return Optional.of("renamed_column");
            }
        }
        return Optional.empty();
    }

    private boolean isDry(Draft draft, long start) {
        return company.droughts().stream()
                .anyMatch(drought -> hasBegun(drought.minutesAgo(), start)
                        && drought.tables().contains(draft.target()));
    }

    /** The failures that come from nowhere. */
    private String accident(Draft draft, Drafter drafter) {
        if (draft.stored().isEmpty() || !dice.chance(ACCIDENTS)) {
            return "";
        }
        return drafter.fill(draft.changesRows() ? "{{write_accident}}" : "{{read_accident}}");
    }

    private static Company.Failure worded(Company.Failure failure, Draft draft, Drafter drafter) {
        drafter.locateDetail(draft.sql());
        return new Company.Failure(failure.code(), drafter.fill(failure.message()), drafter.fill("{{detail}}"));
    }

    private static boolean mayBeCached(Run run, Draft draft) {
        return run.workload().weight() > 0
                && (run.tool() == Workload.Tool.DASHBOARD || run.tool() == Workload.Tool.LOOKER)
                && !draft.changesRows();
    }

    private Execution script(Run run, long start, List<Execution> children) {
        Execution last = children.get(children.size() - 1);
        String comment = new Drafter(company, dice, dayOf(start))
                .with("step", run.workload().name())
                .fill(commentOf(run));
        String sql = children.stream()
                .map(child -> child.draft().inScript())
                .collect(Collectors.joining(";\n\n", comment, ";"));
        Draft draft =
                new Draft(run.workload().name(), company.form("script"), sql, "", sql, "", "", List.of(), List.of());
        Measures measures =
                Measures.ofScript(children.stream().map(Execution::measures).toList(), last.end() - start);
        Execution.State state = Execution.State.at(now, start, measures);
        return new Execution(dice.uuid(), run, 0, draft, start, measures, last.failure(), state, children);
    }

    private static String commentOf(Run run) {
        return switch (run.tool()) {
            case DBT -> "{{dbt_comment}}";
            case LOOKER -> "{{looker_comment}}";
            default -> "";
        };
    }

    private boolean hasBegun(int minutesAgo, long time) {
        return Company.hasBegun(minutesAgo, ago(time));
    }

    private Duration ago(long time) {
        return Duration.ofMillis(now - time);
    }

    private static LocalDate dayOf(long time) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
    }
}
