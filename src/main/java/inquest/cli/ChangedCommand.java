package inquest.cli;

import inquest.question.Baseline;
import inquest.question.ChangeList;
import inquest.question.Changes;
import inquest.question.Completeness;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.Verdict;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Store;
import inquest.text.SecretMask;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code inquest changed}. */
@Command(name = "changed", description = "Ranks the values that explain a window against the time before it.")
final class ChangedCommand implements Runnable {
    @Mixin
    private final AskedOptions asked = new AskedOptions();

    @Option(
            names = "--measure",
            paramLabel = "NAME",
            description = "Of cost: cost, dbus, billed_bytes, slot_ms. Of queries: count, failures, duration_ms."
                    + " Of audit: count, denied. Default: the first.")
    private String measure = "";

    @Option(
            names = "--baseline",
            paramLabel = "month|same_hours|previous",
            description = "The 30 days before (default), the same hours of those days, or the same length just before.")
    private Baseline.Kind kind = Baseline.Kind.MONTH;

    @Mixin
    private final OutputOptions output = new OutputOptions();

    private final Invocation invocation;

    ChangedCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        Terminal terminal = invocation.terminal();
        try (Store store = invocation.home().open(invocation.source().name())) {
            Question question = asked.question(invocation, store);
            Field metric = question.view().metric(measure);
            Changes changes = store.read(
                    terminal.work(),
                    db -> Changes.of(db, question, metric, Baseline.of(db, question, kind, Instant.now())));
            Verdict verdict = new Verdict(changes);
            terminal.say(verdict.summary());
            verdict.explanation().ifPresent(terminal::say);
            verdict.hiddenRise().ifPresent(terminal::say);
            changes.doubts().forEach(terminal::say);
            Selection listed = ChangeList.of(changes);
            output.print(
                    terminal,
                    store,
                    listed,
                    listed.fields().stream()
                            .filter(field -> field.is(Field.Trait.SHOWN))
                            .toList(),
                    question.zone());
            store.read(terminal.work(), db -> remarks(db, changes))
                    .forEach(remark -> terminal.say(SecretMask.apply(remark)));
        }
    }

    private List<String> remarks(Db db, Changes changes) {
        List<String> remarks = new ArrayList<>();
        changes.suspects()
                .ifPresent(culprit -> asked.leads(db, culprit)
                        .forEach(lead -> remarks.add(lead.title()
                                + (lead.isRanking()
                                        ? ": ask \"changed " + lead.view() + "\" with the filter " + lead.filter()
                                        : "")
                                + ".")));
        remarks.addAll(new Verdict(changes).method());
        remarks.addAll(changes.question().view().caveats().apply(db, changes.question()));
        Completeness completeness = Completeness.of(CoverageLog.all(db), changes.question());
        remarks.addAll(completeness.details());
        return remarks;
    }
}
