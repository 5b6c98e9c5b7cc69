package inquest.cli;

import inquest.question.Completeness;
import inquest.question.Overview;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Store;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code inquest show}. */
@Command(name = "show", description = "Prints the rows of a view or a saved question, or one row for each group.")
final class ShowCommand implements Runnable {
    @Mixin
    private final AskedOptions asked = new AskedOptions();

    @Option(names = "--by", paramLabel = "DIM", split = ",", description = "Fields, minute, hour, day or tag:KEY.")
    private List<String> dimensions = new ArrayList<>();

    @Option(
            names = "--sort",
            paramLabel = "[-]COLUMN",
            description = "With a minus, descending. Default: newest or largest first.")
    private String sort = "";

    @Mixin
    private final OutputOptions output = new OutputOptions();

    private final Invocation invocation;

    ShowCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        Terminal terminal = invocation.terminal();
        try (Store store = invocation.home().open(invocation.source().name())) {
            Question given = asked.question(invocation, store);
            Question question = dimensions.isEmpty()
                    ? given.sortedBy(sort.isEmpty() ? given.sort() : sort)
                    : given.groupedBy(dimensions).sortedBy(sort);
            long rows = output.print(
                    terminal, store, Selection.of(question), question.shown(asked.columns()), question.zone());
            store.read(terminal.work(), db -> caveats(db, question, rows)).forEach(terminal::say);
        }
    }

    /** What keeps the answer from being the whole truth. */
    private static List<String> caveats(Db db, Question question, long rows) {
        List<String> caveats = new ArrayList<>(
                rows == 0 ? List.of("No stored " + question.view().noun() + " matches.") : List.of());
        long unsearched = Overview.unsearched(db, question);
        if (unsearched > 0) {
            caveats.add(Overview.describeUnsearched(unsearched, question.view()) + ".");
        }
        caveats.addAll(question.view().caveats().apply(db, question));
        Completeness completeness = Completeness.of(CoverageLog.all(db), question);
        if (rows == 0 || completeness.level() != Completeness.Level.COMPLETE) {
            caveats.addAll(completeness.details());
        }
        return caveats;
    }
}
