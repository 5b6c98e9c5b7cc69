package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cli.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of metered feeds share: files to import, and answers as lines. */
abstract class MeteredCostTest {
    @TempDir
    Path folder;

    Cli cli;
    private int files;

    @BeforeEach
    void makeHome() {
        cli = new Cli(folder.resolve("home-" + files++));
    }

    /** Imports lines in which single quotes stand for double ones, and returns what the command said. */
    String load(String extension, List<String> lines, String... options) {
        Path file = folder.resolve("file-" + files++ + "." + extension);
        try {
            Files.write(
                    file, lines.stream().map(line -> line.replace('\'', '"')).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Cli.Result result = cli.run(Stream.concat(Stream.of("import", file.toString()), Stream.of(options))
                .toArray(String[]::new));
        assertThat(result.exit()).as(result.err()).isZero();
        return result.out() + result.err();
    }

    String load(String extension, String text, String... options) {
        return load(extension, text.lines().toList(), options);
    }

    List<String> show(String columns, String arguments) {
        return Answers.of(cli, columns, arguments);
    }

    /** Imports the rows into a new home in overlapping pieces, in any order. */
    void loadInPieces(List<String> rows, Random random) {
        makeHome();
        List<List<String>> pieces = new ArrayList<>();
        for (int start = 0; start < rows.size(); ) {
            int end = Math.min(rows.size(), start + 1 + random.nextInt(rows.size() / 2));
            pieces.add(rows.subList(Math.max(0, start - random.nextInt(5)), end));
            start = end;
        }
        Collections.shuffle(pieces, random);
        pieces.forEach(piece -> load("jsonl", piece));
    }
}
