package inquest.source.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.zetasql.Analyzer;
import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.SimpleCatalog;
import com.google.zetasql.SimpleTable;
import com.google.zetasql.Type;
import com.google.zetasql.ZetaSQLBuiltinFunctionOptions;
import com.google.zetasql.ZetaSQLOptions;
import com.google.zetasql.resolvedast.ResolvedNodes.ResolvedQueryStmt;
import com.google.zetasql.resolvedast.ResolvedNodes.ResolvedStatement;
import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.text.Fingerprint;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Google's own analyzer judges the SQL of the BigQuery demo against the demo's columns. */
class GoogleSqlTest {
    private static final Instant NOW = Instant.parse("2026-03-25T14:30:00Z");
    private static final Company COMPANY = Company.on(Platform.BIGQUERY);
    private static final Set<String> TYPES =
            Set.of("SELECT", "INSERT", "MERGE", "DELETE", "CREATE_TABLE_AS_SELECT", "CREATE_VIEW", "ALTER_TABLE");

    private final AnalyzerOptions options = new AnalyzerOptions();
    private final SimpleCatalog catalog = new SimpleCatalog("demo");
    private final Map<String, Type> types = new HashMap<>();
    private final List<Execution> statements = oneOfEachShape();

    GoogleSqlTest() {
        LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
        language.setProductMode(ZetaSQLOptions.ProductMode.PRODUCT_EXTERNAL);
        language.enableReservableKeyword("QUALIFY");
        language.setSupportsAllStatementKinds();
        options.setLanguageOptions(language);
        catalog.addZetaSQLFunctionsAndTypes(new ZetaSQLBuiltinFunctionOptions(language));
    }

    @Test
    void whatSucceedsIsValidAndGivesItsTargetsColumns() {
        assertThat(statements)
                .filteredOn(Execution::succeeded)
                .hasSizeGreaterThan(60)
                .allSatisfy(execution -> {
                    Draft draft = execution.draft();
                    // A rename is judged by the columns before it.
                    analyze(
                            draft.sql(),
                            execution,
                            draft.effect() == Company.Effect.ALTER ? Duration.ofDays(1) : ago(execution));
                    if (draft.feedsTarget() && draft.effect() != Company.Effect.DELETE) {
                        Map<String, Type> declared = new LinkedHashMap<>();
                        COMPANY.columns(draft.target(), ago(execution))
                                .forEach((name, type) -> declared.put(name, type(type)));
                        assertThat(((ResolvedQueryStmt) analyze(draft.body(), execution, ago(execution)))
                                        .getOutputColumnList())
                                .as(draft.target())
                                .map(column -> Map.entry(
                                        column.getName(), column.getColumn().getType()))
                                .containsExactlyElementsOf(declared.entrySet());
                    }
                });
    }

    @Test
    void anUnknownColumnIsWordedAndPlacedAsGoogleDoes() {
        assertThat(statements)
                .filteredOn(execution -> message(execution).startsWith("Unrecognized name"))
                .hasSizeGreaterThanOrEqualTo(3)
                .allSatisfy(execution -> assertThatThrownBy(
                                () -> analyze(execution.draft().sql(), execution, ago(execution)))
                        .hasMessageContaining(message(execution).replace(" at [", " [at ")));
    }

    private static List<Execution> oneOfEachShape() {
        Timeline timeline =
                new Timeline(COMPANY, Platform.BIGQUERY, 1_000, 1, TimeWindow.ending(NOW, Duration.ofDays(35)));
        Map<List<Object>, Execution> first = new LinkedHashMap<>();
        while (timeline.hasNext()) {
            for (Execution execution : timeline.nextHour()) {
                Draft draft = execution.draft();
                // EXTERNAL_QUERY is BigQuery's own, and takes its columns from another database.
                if (TYPES.contains(draft.form().type()) && !draft.sql().contains("EXTERNAL_QUERY")) {
                    first.putIfAbsent(List.of(Fingerprint.of(draft.sql()), execution.succeeded()), execution);
                }
            }
        }
        return List.copyOf(first.values());
    }

    private ResolvedStatement analyze(String sql, Execution execution, Duration ago) {
        Draft draft = execution.draft();
        List<SimpleTable> tables = Stream.concat(draft.inputs().stream(), Stream.of(draft.target()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .map(name -> table(name, ago))
                .toList();
        tables.forEach(catalog::addSimpleTable);
        try {
            // ZetaSQL lacks BigQuery's synonyms MIN_BY and MAX_BY, and sees one statement without its script's
            // variable.
            String plain = sql.replaceAll("(min|max)_by\\((\\w+),", "any_value($2 HAVING $1")
                    .replace("usd_per_yen", "CAST(NULL AS FLOAT64)")
                    // Nor has it remote models and functions.
                    .replaceAll(
                            "ML.GENERATE_EMBEDDING\\(\\s*MODEL \\S+,( TABLE)?",
                            "(SELECT *, [LENGTH(content) / 2] AS ml_generate_embedding_result FROM")
                    .replace("`example-shop.reference.translate_to_english`", "UPPER");
            return Analyzer.analyzeStatement(plain, options, catalog);
        } finally {
            tables.forEach(table -> catalog.removeSimpleTable(table.getName()));
        }
    }

    private SimpleTable table(String name, Duration ago) {
        SimpleTable table =
                new SimpleTable(Company.isTemporary(name) ? name.substring("temp.".length()) : "example-shop." + name);
        COMPANY.columns(name, ago).forEach((column, type) -> table.addSimpleColumn(column, type(type)));
        if (name.endsWith("*")) {
            table.addSimpleColumn("_TABLE_SUFFIX", type("STRING"), true, false);
        }
        return table;
    }

    private Type type(String name) {
        return types.computeIfAbsent(
                name,
                key -> Analyzer.analyzeExpression("CAST(NULL AS " + key + ")", options, catalog)
                        .getType());
    }

    private static String message(Execution execution) {
        return execution.error().map(Company.Failure::message).orElse("");
    }

    private static Duration ago(Execution execution) {
        return Duration.between(Instant.ofEpochMilli(execution.start()), NOW);
    }
}
