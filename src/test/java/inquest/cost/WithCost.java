package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import inquest.cli.Cli;
import inquest.store.Home;
import inquest.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Imports native records as files, and asks the command line about them. */
public abstract class WithCost {
    protected static final long TIB = 1L << 40;
    protected static final long HOUR = 3_600_000;

    @TempDir
    Path folder;

    private int files;

    /** A finished query of 1 TiB on demand, with these fields changed. Single quotes stand for double ones. */
    protected static ObjectNode job(String id, String changes) {
        return record("""
                'job_id': '%s', 'project_id': 'p', 'creation_time': '2026-03-10 12:00:00', 'user_email': 'ana',
                'job_type': 'QUERY', 'statement_type': 'SELECT', 'state': 'DONE', 'error_result': null, 'query': 'SELECT 1',
                'reservation_id': null, 'cache_hit': false, 'total_bytes_billed': %d, 'total_slot_ms': %d""".formatted(id, TIB, HOUR), changes);
    }

    /** 10 DBU of the SKU that {@link #price} prices. */
    protected static ObjectNode usage(String id, String start, String changes) {
        return record("""
                'record_id': '%s', 'workspace_id': '1', 'sku_name': 'JOBS', 'cloud': 'AWS', 'usage_unit': 'DBU',
                'usage_start_time': '%s', 'usage_end_time': '%s', 'usage_quantity': '10', 'record_type': 'ORIGINAL'""".formatted(id, start, Instant.parse(start).plusMillis(HOUR)), changes);
    }

    protected static ObjectNode price(String amount, String changes) {
        return record("""
                'sku_name': 'JOBS', 'cloud': 'AWS', 'usage_unit': 'DBU', 'currency_code': 'USD',
                'price_start_time': '2020-01-01T00:00:00Z', 'pricing': {'default': '99', 'effective_list': {'default': '%s'}}""".formatted(amount), changes);
    }

    protected static ObjectNode record(String fields, String changes) {
        return ((ObjectNode) Stores.json("{" + fields + "}")).setAll((ObjectNode) Stores.json("{" + changes + "}"));
    }

    protected Home home() {
        return new Home(folder.resolve("home"));
    }

    protected Cli.Result run(String... arguments) {
        return new Cli(folder.resolve("home")).run(arguments);
    }

    protected Path file(Stream<? extends JsonNode> records) {
        try {
            return Files.write(
                    folder.resolve("export" + ++files),
                    records.map(JsonNode::toString).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected void load(JsonNode... records) {
        load(Stream.of(records));
    }

    protected void load(Stream<? extends JsonNode> records, String... options) {
        Cli.Result result = run(Stream.concat(Stream.of("import", file(records).toString()), Stream.of(options))
                .toArray(String[]::new));
        assertThat(result.exit()).as(result.err()).isZero();
    }

    /** The named columns of a command's CSV, a line for each row.  */
    protected List<String> cells(String columns, String... command) {
        Cli.Result result = run(command);
        assertThat(result.exit()).as(result.err()).isZero();
        try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(result.out())) {
            return reader.stream()
                    .map(row -> Stream.of(columns.split(" ", -1))
                            .map(row::getField)
                            .map(cell -> cell.isEmpty() ? "-" : cell)
                            .collect(Collectors.joining(" | ")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The cost and the number of unpriced records. */
    protected String total() {
        return String.join("; ", cells("cost unpriced", "show", "cost", "--by=currency"));
    }
}
