package inquest.cli;

import inquest.cost.Prices;
import inquest.findings.Findings;
import inquest.findings.RuleResult;
import inquest.findings.Thresholds;
import inquest.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code inquest findings}. */
@Command(name = "findings", description = "Lists what the rules find wrong, and says which could not be checked.")
final class FindingsCommand implements Runnable {
    @Mixin
    private final WindowOptions time = new WindowOptions();

    @Mixin
    private final ListOptions list = new ListOptions();

    private final Invocation invocation;

    FindingsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        Terminal terminal = invocation.terminal();
        String source = invocation.source().name();
        Prices prices = Prices.of(invocation.home(), source);
        try (Store store = invocation.home().open(source)) {
            Findings findings = store.read(
                    terminal.work(),
                    db -> Findings.of(
                            db, prices, Thresholds.of(invocation.home(), source), time.window(), time.zone()));
            list.print(terminal, store, findings.listed(), "", time.zone());
            findings.results().stream()
                    .filter(result -> result.state() != RuleResult.State.CHECKED)
                    .forEach(result -> terminal.say(result.sentence()));
        }
    }
}
