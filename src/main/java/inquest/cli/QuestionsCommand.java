package inquest.cli;

import inquest.model.Row;
import inquest.question.Field;
import inquest.question.export.PlainText;
import inquest.runs.Questions;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code inquest questions}. */
@Command(
        name = "questions",
        description = "Lists the saved questions about runs and cost, which show and changed take by name.")
final class QuestionsCommand implements Runnable {
    private final Invocation invocation;

    QuestionsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        List<Field> fields = Stream.of("name", "section", "question", "platform", "view")
                .map(name -> Field.of(name, name, Field.Type.NAME))
                .toList();
        List<Row> rows = Questions.ALL.stream()
                .map(saved -> new Row(Map.of(
                        "name", saved.name(),
                        "section", saved.section().title(),
                        "question", saved.title(),
                        "platform",
                                saved.platforms().size() > 1
                                        ? "both"
                                        : saved.platforms().iterator().next().id(),
                        "view", saved.view())))
                .toList();
        invocation.terminal().out().print(PlainText.table(fields, rows, ZoneOffset.UTC));
    }
}
