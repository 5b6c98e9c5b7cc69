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
            saved("billed-services", "Billed by service", SPEND, "billed").by("service"),
            saved("billed-skus", "Billed by SKU", SPEND, "billed").by("sku,service"),
            saved("billed-storage", "Billed storage over time", STORAGE, "billed")
                    .where("kind:storage")
                    .by("hour,sku")
                    .sortedBy("-hour"),
            saved("slots-over-time", "Slot use over time", CAPACITY, "slots")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("slot-users", "Slot use by user", CAPACITY, "slot_use").by("user"),
            saved("queueing-over-time", "Queueing over time", CAPACITY, "queueing")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("queue-bands", "Queue and duration bands", CAPACITY, "job_timeline")
                    .by("queue_band,duration_band"),
            saved("reservations-over-time", "Reservations over time", CAPACITY, "reservations")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("bi-engine-modes", "BI Engine", CAPACITY, "bi_engine").by("mode,reason,slot_band"),
            saved("ingestion-by-table", "Ingestion by table", INGESTION, "ingestion")
                    .by("table,method"),
            saved("ingestion-failures", "Ingestion errors", INGESTION, "ingestion_errors")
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
