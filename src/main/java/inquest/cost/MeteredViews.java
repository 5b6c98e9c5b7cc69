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
            saved("billed-services", "Billed by service", SPEND, "billed")
                    .showing("cost,gross,credits")
                    .by("service"),
            saved("billed-skus", "Billed by SKU", SPEND, "billed")
                    .showing("cost,gross,credits")
                    .by("sku,service"),
            saved("billed-storage", "Billed storage over time", STORAGE, "billed")
                    .showing("cost,gross,credits")
                    .where("kind:storage")
                    .by("hour,sku")
                    .sortedBy("-hour"),
            saved("slots-over-time", "Slot use over time", CAPACITY, "slots")
                    .showing("mean_slots,peak_slots,slot_ms,queued_ms")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("slot-users", "Slot use by user", CAPACITY, "slot-use")
                    .showing("slot_ms,jobs,queued_ms")
                    .by("user"),
            saved("queueing-over-time", "Queueing over time", CAPACITY, "queueing")
                    .showing("queued_ms,peak_queued,mean_slots,peak_slots")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("queue-bands", "Queue and duration bands", CAPACITY, "job-timeline")
                    .by("queue_band,duration_band"),
            saved("reservations-over-time", "Reservations over time", CAPACITY, "reservations")
                    .showing("cost,baseline_slots,autoscaled_slots,used_slots,utilisation")
                    .by("hour,reservation")
                    .sortedBy("-hour"),
            saved("bi-engine-modes", "BI Engine", CAPACITY, "bi-engine").by("mode,reason,slot_band"),
            saved("ingestion-by-table", "Ingestion by table", INGESTION, "ingestion")
                    .showing("cost,bytes,rows,requests,failed_requests")
                    .by("table,method"),
            saved("ingestion-failures", "Ingestion errors", INGESTION, "ingestion-errors")
                    .showing("requests,rows,first_time,last_time")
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
