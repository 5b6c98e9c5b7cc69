package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;

/** The jobs that BI Engine was asked to speed up, and why it did not. */
final class BiEngineView {
    private BiEngineView() {}

    static View of(Book book) {
        Field cost = Field.ofTicks("cost", "Estimated cost", "ticks", SHOWN, SUMMED);
        String jobs = "FROM " + book.jobs() + " WHERE bi_engine IS NOT NULL AND type IS DISTINCT FROM 'SCRIPT'";
        return View.named("bi-engine", "job", Topic.QUERIES)
                .from((window, zone) -> Sql.of(jobs), "start_time")
                .key("time", "statement_id", "project", "location")
                .sortedBy("-time", "-count")
                .measures(
                        Field.of("users", "Users", COUNT, SHOWN).computedAs("count(DISTINCT \"user\")"),
                        Field.of("unpriced", "Unpriced", COUNT).computedAs("count(*) - count(ticks)"))
                .metrics(Field.of("count", "Jobs", COUNT).computedAs("count(*)"), cost.summed())
                .caveats("Only jobs that report on BI Engine are here; the audit log does not. The estimate leaves out"
                        + " the price of BI Engine's capacity.")
                .build(
                        Field.of("time", "Time", TIME, SHOWN).computedAs("start_time"),
                        Field.of("statement_id", "Job", NAME, SHOWN).computedAs("id"),
                        Field.of("mode", "Mode", NAME, SHOWN, DIMENSION)
                                .computedAs("bi_engine")
                                .oneOf("full", "partial", "disabled"),
                        Field.of("reason", "Refusal", NAME, SHOWN, DIMENSION)
                                .computedAs("coalesce(bi_engine_reason, CASE WHEN bi_engine = 'full' THEN 'none' END)"),
                        Bands.of("slot_band", "Slot band", "work_ms", 1000, "1 s", 5000, "5 s"),
                        Field.of("user", "User", NAME, SHOWN, DIMENSION),
                        Field.of("table", "Table", NAME, DIMENSION).computedAs("charged_table"),
                        Field.of("fingerprint", "Fingerprint", NAME, DIMENSION),
                        Field.of("project", "Project", NAME, DIMENSION),
                        cost,
                        Field.of("slot_ms", "Slot time", DURATION, SHOWN, SUMMED)
                                .computedAs("work_ms"),
                        Field.of("billed_bytes", "Bytes billed", BYTES, SUMMED),
                        Field.of("preview", "SQL", TEXT, SHOWN),
                        Field.of("location", "Location", NAME));
    }
}
