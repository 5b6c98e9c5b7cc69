package inquest.runs;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cli.Cli;
import inquest.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Imports files through the command line, and asks it questions. */
abstract class WithFiles {
    @TempDir
    Path folder;

    private int files;

    Cli cli() {
        return new Cli(folder.resolve("home"));
    }

    /** Each record becomes a line of JSON. It may use single quotes for double ones. */
    String imported(String... records) {
        return importedAs(
                "jsonl",
                Stream.of(records).map(record -> Stores.json(record) + "\n").collect(Collectors.joining()));
    }

    /** Returns what the import said. */
    String importedAs(String extension, String content) {
        Cli.Result result = cli().run("import", file(extension, content).toString());
        assertThat(result.exit()).as(result.err()).isZero();
        return result.out() + result.err();
    }

    Path file(String extension, String content) {
        try {
            return Files.writeString(folder.resolve("file" + ++files + "." + extension), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For each row, the named columns with a bar between them. */
    List<String> rows(String columns, String... command) {
        return cli()
                .run(Stream.concat(Stream.of(command), Stream.of("--format", "jsonl"))
                        .toArray(String[]::new))
                .records()
                .stream()
                .map(row -> Stream.of(columns.split(" "))
                        .map(row::required)
                        .map(value -> value.isNumber()
                                ? value.decimalValue().stripTrailingZeros().toPlainString()
                                : value.asText())
                        .collect(Collectors.joining("|")))
                .toList();
    }
}
