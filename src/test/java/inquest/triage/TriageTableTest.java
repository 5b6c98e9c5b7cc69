package inquest.triage;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.audit.AuditView;
import inquest.ingest.Demo;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.runs.Questions;
import inquest.source.ConsoleLinks;
import inquest.store.Home;
import inquest.store.Sql;
import inquest.store.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TriageTableTest {
    private static final TriageTable TABLE = TriageTable.load();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            DATABRICKS | what breaks if I drop this | drop-impact
            DATABRICKS | START cluster | cluster-start
            DATABRICKS | init_scr | cluster-start
            DATABRICKS | Cluster terminated. Reason: INIT_SCRIPT_FAILURE (CLIENT_ERROR). Parameters: instance_id:i-1 | cluster-start
            DATABRICKS | [TABLE_OR_VIEW_NOT_FOUND] The table or view `a`.`b`.`c` cannot be found. SQLSTATE: 42P01 | table-missing
            DATABRICKS | [TABLE_OR_VIEW_NOT_FOUND] The table or view `system`.`query`.`history` cannot be found | no-system-tables
            DATABRICKS | [INSUFFICIENT_PERMISSIONS] User does not have USE SCHEMA on Schema 'system.query'. | no-system-tables
            DATABRICKS | [INSUFFICIENT_PERMISSIONS] User does not have USE SCHEMA on Schema 'shop.hr'. | permission-denied
            DATABRICKS | dropped tables | table-missing
            DATABRICKS | skew | slow-spark
            DATABRICKS | slow query | slow-sql
            DATABRICKS | 403 | ingest-403
            DATABRICKS | pdb | notebook-logic
            DATABRICKS | my nightly pipeline failed again yesterday | pipeline-failed
            BIGQUERY | Not found: Table p:d.orders was not found in location US | table-missing
            BIGQUERY | Not found: Table p:region-eu.INFORMATION_SCHEMA.JOBS was not found in location US | no-jobs
            BIGQUERY | Access Denied: Table p:d.t: User does not have permission to query table p:d.t | access-denied
            BIGQUERY | Access Denied: User does not have the required permissions ('bigquery.jobs.listAll') | no-jobs
            BIGQUERY | Resources exceeded during query execution: The query could not be executed | resources-exceeded
            BIGQUERY | Exceeded rate limits: too many table update operations for this table. | quota
            BIGQUERY | slow dbt | dbt-copy-partitions
            BIGQUERY | bill vertex | vertex-bill
            """)
    void theBestRowComesFirst(Platform platform, String text, String id) {
        assertThat(TABLE.on(platform).search(text)).map(Symptom::id).startsWith(id);
    }

    @Test
    void everyRowIsFoundFirstByItsOwnSymptomAndErrors() {
        for (Platform platform : Platform.values()) {
            TriageTable table = TABLE.on(platform);
            for (Symptom row : table.rows()) {
                assertThat(table.search(row.title())).map(Symptom::id).startsWith(row.id());
                row.errors()
                        .forEach(error -> assertThat(table.search("Job 17 stopped. " + error + " at line 4"))
                                .map(Symptom::id)
                                .startsWith(row.id()));
            }
        }
    }

    @Test
    void blankTextGivesAllRowsAndNonsenseNone() {
        assertThat(TABLE.search(" ")).isEqualTo(TABLE.rows());
        assertThat(TABLE.search("xylophone")).isEmpty();
        assertThat(TABLE.search("(*")).isEmpty();
    }

    @Test
    void aPlatformSeesOnlyItsOwnSnippetsAndButtons() {
        Symptom cost = TABLE.on(Platform.BIGQUERY).search("what did it cost").get(0);
        assertThat(cost.snippets()).map(Symptom.Snippet::label).containsExactly("Net cost by day and SKU");
        ConsoleLinks links = new ConsoleLinks(new SourceSpec("bq", SourceSpec.Kind.BIGQUERY, Map.of()));
        assertThat(cost.evidence())
                .map(Evidence::label)
                .containsExactly("Show cost by user", "Show the trend", "Open Cloud Billing");
        assertThat(cost.evidence())
                .filteredOn(Evidence.Page.class::isInstance)
                .map(button ->
                        ((Evidence.Page) button).address(links, "a b&c").get().toString())
                .containsExactly("https://console.cloud.google.com/billing?project=a%20b%26c");
    }

    @Test
    void aTableNameStaysOneValue() {
        Evidence.Place place =
                new Evidence.Place("", Set.of(), Evidence.Tab.AUDIT, "table:{table} kind:drop", "", List.of());
        String name = "a \"b\",* -user:x";
        assertThat(Filter.parse(place.filterFor(name)).terms())
                .map(term -> term.values().get(0).text())
                .containsExactly(name, "drop");
    }

    @ParameterizedTest
    @EnumSource
    void everyButtonsQuestionRunsAndThoseForTheIncidentsFindThem(Platform platform, @TempDir Path folder) {
        Home home = new Home(folder);
        Demo.write(home, platform, 400, 1, Instant.parse("2026-03-25T14:30:00Z"), Work.silent());
        String table = (platform == Platform.BIGQUERY ? "example-shop" : "shop") + ".reference.sales_regions";
        Set<String> answered = new HashSet<>();
        try (Store store = home.open(Demo.sourceName(platform))) {
            for (Symptom row : TABLE.on(platform).rows()) {
                for (Evidence button : row.evidence()) {
                    if (button instanceof Evidence.Saved saved) {
                        assertThat(Questions.named(saved.question())
                                        .orElseThrow()
                                        .platforms())
                                .contains(platform);
                    }
                    if (button instanceof Evidence.Place place && place.tab() != Evidence.Tab.COVERAGE) {
                        View view = place.tab() == Evidence.Tab.AUDIT ? AuditView.VIEW : QueriesView.VIEW;
                        Question question = Question.of(view, TimeWindow.ALL, place.filterFor(table))
                                .groupedBy(place.groupBy())
                                .sortedBy(place.sort());
                        Sql sql = Selection.of(question).slice(0, 1).sql();
                        store.read(Work.silent(), db -> db.rows(sql)).forEach(found -> answered.add(place.label()));
                    }
                }
            }
        }
        assertThat(answered)
                .contains("Show who dropped it", "Show grant changes", "Show what queued", "Show what is running");
    }
}
