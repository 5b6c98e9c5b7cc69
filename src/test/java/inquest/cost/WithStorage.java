package inquest.cost;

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

/** Imports rows about storage through the command line, and reads the answers. JSON may use single quotes. */
abstract class WithStorage {
    static final long GIB = 1L << 30;

    @TempDir
    Path folder;

    String home = "first";
    private int files;

    /** A row of TABLE_STORAGE in the project p. Sizes are GiB: active and long-term logical, then physical, then fail-safe. */
    static String table(String name, String sizes, String more) {
        long[] bytes = Stream.of(sizes.split(" "))
                .mapToLong(size -> Long.parseLong(size) * GIB)
                .toArray();
        return """
                {%s, 'project_id': 'p', 'creation_time': '2026-01-01 00:00:00 UTC', 'table_type': 'BASE TABLE',
                'deleted': false, 'active_logical_bytes': '%s', 'long_term_logical_bytes': '%s',
                'active_physical_bytes': '%s', 'long_term_physical_bytes': '%s', 'fail_safe_physical_bytes': '%s'%s}""".formatted(
                named(name), bytes[0], bytes[1], bytes[2], bytes[3], bytes[4], more.isEmpty() ? "" : ", " + more);
    }

    static String named(String table) {
        String[] parts = table.split("\\.", 2);
        return "'table_catalog': 'p', 'table_schema': '%s', 'table_name': '%s'".formatted(parts[0], parts[1]);
    }

    static String model(String dataset, String model) {
        return "{'catalog_name': 'p', 'schema_name': '%s', 'option_name': 'storage_billing_model', 'option_value': '%s'}"
                .formatted(dataset, model);
    }

    Path file(String ending, String text) {
        try {
            return Files.writeString(folder.resolve("file-" + ++files + ending), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path lines(String... records) {
        return file(
                ".jsonl",
                Stream.of(records).map(record -> Stores.json(record) + "\n").collect(Collectors.joining()));
    }

    /** Returns what the import said. */
    String load(Path... paths) {
        Cli.Result result =
                run(Stream.concat(Stream.of("import"), Stream.of(paths).map(Path::toString))
                        .toArray(String[]::new));
        assertThat(result.exit()).as(result.err()).isZero();
        return result.out() + result.err();
    }

    Cli.Result run(String... arguments) {
        return new Cli(folder.resolve(home)).run(arguments);
    }

    List<String> show(String arguments, String columns) {
        return Answers.of(new Cli(folder.resolve(home)), columns, arguments);
    }

    String caveats(String question) {
        return run("show", question).err();
    }
}
