package inquest.store;

import inquest.googlesql.CallSummary;
import inquest.model.InquestException;
import inquest.model.Work;
import inquest.text.ExactShape;
import inquest.text.Fingerprint;
import inquest.text.Preview;
import inquest.text.Resources;
import inquest.text.SavedNumbers;
import inquest.text.SavedTimes;
import inquest.text.SecretMask;
import inquest.text.StatementEffect;
import inquest.text.TableMentions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.jspecify.annotations.Nullable;

/** An in-memory DuckDB with Inquest's settings and functions. A store's file is attached to it while in use. */
final class Engine implements AutoCloseable {
    private static final List<String> MAPPING_MACROS =
            List.of("casts", "mapping", "mapping-databricks", "mapping-bigquery", "mapping-cost");

    private final DuckDBConnection root;
    private final Path scratch;
    private boolean hasMappingMacros;

    Engine(Path scratch) {
        this.scratch = scratch;
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("memory_limit", "1200MB");
        settings.setProperty("temp_directory", scratch.resolve("spill").toString());
        try {
            root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
            register("fingerprint_of", Fingerprint::of);
            register("shape_of", ExactShape::of);
            register("preview_of", Preview::of);
            register("tables_named_in", sql -> String.join("\n", TableMentions.in(sql)));
            register("calls_in", CallSummary::of);
            register("effect_of", StatementEffect::of);
            register("saved_time", SavedTimes::toIso);
            register("saved_number", SavedNumbers::toDigits);
            register("saved_decimal", SavedNumbers::toDecimal);
            register("mask", SecretMask::apply);
        } catch (SQLException e) {
            throw InquestException.local("Cannot start DuckDB", e);
        }
        execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';" + Resources.text("sql/names.sql")
                + Resources.text("sql/remote-models.sql") + Resources.text("sql/money.sql"));
    }

    <T> T lend(Work work, Function<Db, T> use) {
        try (DuckDBConnection connection = root.duplicate()) {
            return use.apply(new Db(connection, work, scratch));
        } catch (SQLException e) {
            throw InquestException.local("The store failed", e);
        }
    }

    void execute(String script) {
        lend(Work.silent(), db -> db.update(Sql.of(script)));
    }

    /** Left until the first write, since reading should start fast. */
    synchronized void defineMappingMacros() {
        if (!hasMappingMacros) {
            MAPPING_MACROS.forEach(name -> execute(Resources.text("sql/" + name + ".sql")));
            hasMappingMacros = true;
        }
    }

    Path scratch() {
        return scratch;
    }

    @Override
    public void close() {
        try {
            root.close();
        } catch (SQLException e) {
            throw InquestException.local("Cannot close the store", e);
        }
        PrivateFiles.deleteTree(scratch);
    }

    private void register(String name, Function<String, @Nullable String> function) throws SQLException {
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
            builder.withName(name)
                    .withParameter(String.class)
                    .withReturnType(String.class)
                    .withVectorizedFunction((input, output) -> {
                        DuckDBReadableVector texts = input.vector(0);
                        @Nullable String[] results = new String[(int) input.rowCount()];
                        for (int row = 0; row < results.length; row++) {
                            results[row] = texts.isNull(row) ? null : function.apply(texts.getString(row));
                        }
                        output.setStrings(0, results);
                    })
                    .register(root);
        }
    }
}
