package inquest.cost;

import static inquest.cost.SavedQuestion.Section.CAPACITY;
import static inquest.cost.SavedQuestion.Section.INGESTION;
import static inquest.cost.SavedQuestion.Section.SPEND;
import static inquest.cost.SavedQuestion.Section.STORAGE;

import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** What BigQuery meters apart from its jobs' prices: the bill, slots, reservations, BI Engine and ingestion. */
final class MeteredViews {
    static final List<SavedQuestion> QUESTIONS = List.of(
            saved("billed_by_service", "Billed by service", SPEND, "billed").by("service"),
            saved("billed_by_sku", "Billed by SKU", SPEND, "billed").by("sku,service"),
            saved("storage_billing_per_hour", "Billed storage over time", STORAGE, "billed")
                    .where("kind:storage")
                    .by("hour,sku")
                    .sortedBy("-hour"),
            saved("slots_over_time", "Slot use over time", CAPACITY, "slots")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("slots_by_user", "Slot use by user", CAPACITY, "slot_use").by("user"),
            saved("queueing_over_time", "Queueing over time", CAPACITY, "queueing")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("job_timeline_analysis", "Queue and duration bands", CAPACITY, "job_timeline")
                    .by("queue_band,duration_band"),
            saved("reservations_over_time", "Reservations over time", CAPACITY, "reservations")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("bi_engine_analysis", "BI Engine", CAPACITY, "bi_engine").by("mode,reason,slot_band"),
            saved("write_ingestion_cost_per_table", "Ingestion by table", INGESTION, "ingestion")
                    .by("table,method"),
            saved("write_ingestion_errors_analysis", "Ingestion errors", INGESTION, "ingestion_errors")
                    .by("error_code,table,method"));

    private MeteredViews() {}

    static List<View> of(Book book) {
        return List.of(
                BilledView.of(),
                SlotViews.slots(),
                SlotViews.queueing(),
                SlotViews.use(),
                SlotViews.jobs(),
                ReservationsView.of(book),
                BiEngineView.of(book),
                IngestionViews.writes(book),
                IngestionViews.errors());
    }

    private static SavedQuestion saved(String name, String title, SavedQuestion.Section section, String view) {
        return SavedQuestion.of(name, title, section, view, Platform.BIGQUERY);
    }
}
