package inquest.cost;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Trait.UNIT;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.MONEY;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.List;

/** What Cloud Billing charged, net of credits. */
final class BilledView {
    /** Storage is told by its unit where there is one, since the Storage API's SKUs have the word too. */
    static final String KIND = """
            CASE WHEN service NOT ILIKE 'bigquery%' THEN 'Vertex AI'
                WHEN regexp_matches(service || ' ' || sku, '(?i)streaming insert|write api|storage api.*write') THEN 'ingestion'
                WHEN sku ILIKE '%storage%' AND coalesce(unit ILIKE '%month%', sku NOT ILIKE '%api%' AND service NOT ILIKE '%api%')
                    THEN 'storage'
                WHEN service ILIKE '%reservation%' OR service ILIKE '%bi engine%' OR sku ILIKE '%analysis%' THEN 'compute'
                ELSE 'other' END""";

    /** The same amount for the same hour and SKU, from files or tables whose rows cannot be matched. */
    private static final String REPEATED_HOURS = """
            SELECT count(DISTINCT time) FROM (
                SELECT time FROM (
                    SELECT time, project, sku, sum(gross) AS amount FROM billed WHERE {}
                    GROUP BY time, project, sku, exported IS NULL, resource IS NULL)
                WHERE amount <> 0 GROUP BY time, project, sku, amount HAVING count(*) > 1)""";

    private BilledView() {}

    static View of() {
        Field cost = Field.of("cost", "Billed", MONEY, SHOWN, SUMMED).computedAs("net");
        return View.named("billed", "charge", Topic.BILLED)
                .from((window, zone) -> Sql.of("FROM billed"), "time")
                .key("time", "id")
                .sortedBy("-time", "-cost")
                .metrics(cost.summed())
                .caveats(BilledView::caveats)
                .build(
                        Field.of("time", "Time", TIME, SHOWN),
                        cost,
                        Field.of("gross", "Billed before credits", MONEY, SHOWN, SUMMED),
                        Field.of("credits", "Credits", MONEY, SHOWN, SUMMED),
                        Field.of(Field.CURRENCY, "Currency", NAME, UNIT),
                        Field.of("service", "Service", NAME, SHOWN, DIMENSION),
                        Field.of("sku", "SKU", NAME, SHOWN, DIMENSION),
                        Field.of("kind", "Kind", NAME, DIMENSION)
                                .computedAs(KIND)
                                .oneOf("compute", "storage", "ingestion", "Vertex AI", "other"),
                        Field.of("project", "Project", NAME, SHOWN, DIMENSION),
                        Field.of("resource", "Resource", NAME, SHOWN, DIMENSION),
                        Field.of("location", "Location", NAME, DIMENSION),
                        Field.of("cost_type", "Type of charge", NAME, DIMENSION),
                        Field.of("invoice", "Invoice month", NAME),
                        Field.of("quantity", "Quantity", AMOUNT),
                        Field.of("unit", "Unit", NAME),
                        Field.of("exported", "Exported", TIME),
                        Field.of("id", "Id", NAME),
                        Field.of("tags", "Labels", TEXT, BULKY));
    }

    private static List<String> caveats(Db db, Question question) {
        List<String> sentences = new ArrayList<>(
                List.of("Billed amounts net of credits, for BigQuery and Vertex AI. They arrive about a day late, and"
                        + " reservations are billed to their admin project."));
        long hours = db.number(Sql.compose(REPEATED_HOURS, Sql.within("time", question.window())));
        if (hours > 0) {
            sentences.add(
                    "May count twice: " + Formats.count(hours, "hour") + " with the same amounts from exports that"
                            + " have different columns. Keep the standard export, the detailed one and extracts in separate sources.");
        }
        return sentences;
    }
}
