package inquest.cost;

import static inquest.cost.SavedQuestion.Section.FAILURES;
import static inquest.cost.SavedQuestion.Section.JOBS;
import static inquest.cost.SavedQuestion.Section.MODELS;
import static inquest.cost.SavedQuestion.Section.SAVINGS;
import static inquest.cost.SavedQuestion.Section.SPEND;
import static inquest.model.Platform.BIGQUERY;
import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.MONEY;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.List;

/** Questions about BigQuery's priced jobs that need more than a breakdown of the estimate. */
final class JobViews {
    static final List<SavedQuestion> QUESTIONS = List.of(
            of("cost-per-hour", "Hour by hour", SPEND, "jobs")
                    .by("hour")
                    .sortedBy("-hour")
                    .showing("count,cost,failed_cost,unpriced,billed_bytes,slot_ms"),
            of("cost-per-minute", "Minute by minute", SPEND, "jobs")
                    .by("minute")
                    .sortedBy("-minute")
                    .showing("count,cost,failed_cost,unpriced,billed_bytes,slot_ms"),
            of("dearest-jobs", "Dearest jobs", JOBS, "jobs").sortedBy("-cost"),
            of("slowest-jobs", "Slowest jobs", JOBS, "jobs").sortedBy("-duration_ms"),
            of("repeated-jobs", "Most repeated jobs", JOBS, "repeats"),
            of("slowest-users", "Slowest users", JOBS, "jobs")
                    .by("user")
                    .sortedBy("-duration_ms")
                    .showing("count,duration_ms,p50_ms,p90_ms,max_ms,cost"),
            of("busiest-users", "Users with most jobs", JOBS, "jobs").by("user").sortedBy("-count"),
            of("dearest-models", "Dearest models", MODELS, "jobs")
                    .where("model:*")
                    .by("model"),
            of("slowest-models", "Slowest models", MODELS, "jobs")
                    .where("model:*")
                    .by("model")
                    .sortedBy("-duration_ms")
                    .showing("count,duration_ms,p50_ms,p90_ms,max_ms,cost"),
            of("repeated-models", "Most repeated models", MODELS, "jobs")
                    .where("model:*")
                    .by("model")
                    .sortedBy("-count"),
            of("model-trends", "Models day by day", MODELS, "jobs")
                    .where("model:*")
                    .by("day,model")
                    .sortedBy("-day")
                    .showing("count,cost,mean_ms,p50_ms,p90_ms,max_ms,failure_rate")
                    .overAMonth(),
            of("materialisation-candidates", "Worth materialising", SAVINGS, "repeats")
                    .where("priority:*")
                    .sortedBy("-saving")
                    .showing("priority,runs,cost,cache_ratio,saving,preview"),
            of("cheaper-on-demand", "Cheaper on demand", SAVINGS, "pricing").where("cheaper:on-demand"),
            of("cheaper-on-slots", "Cheaper on slots", SAVINGS, "pricing").where("cheaper:slots"),
            of("failures", "Failures and their cost", FAILURES, "jobs")
                    .where("status:failed,canceled")
                    .by("error_code,error")
                    .sortedBy("-count")
                    .showing("count,users,cost,unpriced,first_time,last_time"),
            of("failure-rates", "Failure rate by user", FAILURES, "jobs")
                    .by("day,project,user")
                    .sortedBy("-failures")
                    .showing("count,failures,failure_rate,failed_cost")
                    .overAMonth());

    private static final String HAS_FAILED = "status IN ('failed', 'canceled')";
    private static final String FINISHED_MS = "if(status IN ('running', 'queued'), NULL, duration_ms)";

    private static final Field TIME_SENT = Field.of("time", "Time", TIME, SHOWN).computedAs("start_time");
    private static final Field USER = Field.of("user", "User", NAME, SHOWN, DIMENSION);
    private static final Field MODEL = Field.of("model", "dbt model", NAME, DIMENSION);
    private static final Field FINGERPRINT = Field.of("fingerprint", "Fingerprint", NAME, DIMENSION);
    private static final Field PROJECT = Field.of("project", "Project", NAME, DIMENSION);
    private static final Field LOCATION = Field.of("location", "Location", NAME);
    private static final Field ID = Field.of("statement_id", "Job", NAME).computedAs("id");
    private static final Field SQL = Field.of("preview", "SQL", TEXT, SHOWN);

    private JobViews() {}

    static List<View> of(Book book) {
        return List.of(jobs(book), repeats(book), pricing(book));
    }

    private static SavedQuestion of(String name, String title, SavedQuestion.Section section, String view) {
        return SavedQuestion.of(name, title, section, view, BIGQUERY);
    }

    private static View jobs(Book book) {
        Field failures = Field.of("failures", "Failed", COUNT).computedAs("count(*) FILTER (" + HAS_FAILED + ")");
        Field duration = Field.of("duration_ms", "Duration", DURATION, SHOWN, SUMMED);
        return View.named("jobs", "job", Topic.QUERIES)
                .from((window, zone) -> Sql.of("FROM " + book.jobs()), "start_time")
                .key("time", "statement_id", "project", "location")
                .sortedBy("-time", "-cost")
                .searching(word -> Conditions.contains("text", word), "false")
                .measures(
                        CostView.UNPRICED,
                        CostView.USERS,
                        CostView.CACHE_RATIO,
                        failures,
                        Field.of("failure_rate", "Failure rate", RATIO)
                                .computedAs(failures.sql() + " / nullif(count(*) FILTER (status = 'succeeded' OR "
                                        + HAS_FAILED + "), 0)"),
                        Field.of("failed_cost", "Cost of failed", MONEY)
                                .computedAs("money(sum(if(" + HAS_FAILED + ", ticks, 0)))"),
                        Field.of("mean_ms", "Mean", DURATION).computedAs("avg(" + FINISHED_MS + ")::BIGINT"),
                        Field.of("p50_ms", "Median", DURATION).computedAs("quantile_disc(" + FINISHED_MS + ", 0.5)"),
                        Field.of("p90_ms", "p90", DURATION).computedAs("quantile_disc(" + FINISHED_MS + ", 0.9)"),
                        Field.of("max_ms", "Longest", DURATION).computedAs("max(" + FINISHED_MS + ")"),
                        Field.of("first_time", "First", TIME).computedAs("min(start_time)"),
                        Field.of("last_time", "Last", TIME).computedAs("max(start_time)"),
                        CostView.EXAMPLE)
                .metrics(CostView.COST.summed(), Question.COUNT, failures, duration.summed())
                .caveats(Basis.ofJobs(book, "Failed includes cancelled, which is billed for what it reports."))
                .build(
                        TIME_SENT,
                        CostView.COST,
                        USER,
                        MODEL,
                        FINGERPRINT,
                        Field.of("type", "Type", NAME, DIMENSION),
                        PROJECT,
                        Field.of("status", "Status", STATUS, SHOWN, DIMENSION)
                                .oneOf("succeeded", "failed", "canceled", "running", "queued"),
                        duration,
                        Field.of("billed_bytes", "Bytes billed", BYTES, SHOWN, SUMMED),
                        Field.of("slot_ms", "Slot time", DURATION, SUMMED).computedAs("work_ms"),
                        SQL,
                        Field.of("sku", "Priced as", NAME, DIMENSION),
                        CostView.WHY_UNPRICED,
                        Field.of("cache_hit", "From cache", BOOL),
                        Field.of("error_code", "Error class", NAME, DIMENSION),
                        Field.of("error", "Error", TEXT),
                        ID,
                        LOCATION,
                        Field.of("tags", "Labels", TEXT, BULKY));
    }

    private static View repeats(Book book) {
        return View.named("repeats", "repeated statement", Topic.QUERIES)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/repeats.sql"), book.jobs(), Sql.within("start_time", window)),
                        "")
                .key("statement_id", "last_time")
                .sortedBy("-runs", "-cost")
                .caveats(Basis.ofJobs(
                        book,
                        "Jobs whose SQL is identical, literals included. A SELECT is a high candidate from 10 runs and $1"
                                + " with under 10% from cache, and a medium one from 5 runs and $0.10 with under 20%."
                                + " Its saving is an upper bound: its cost times the share not from cache."))
                .build(
                        Field.of("priority", "Candidate", NAME, DIMENSION).oneOf("high", "medium"),
                        Field.of("runs", "Runs", COUNT, SHOWN, SUMMED),
                        CostView.COST,
                        Field.of("unpriced", "Unpriced", COUNT, SHOWN, SUMMED),
                        Field.of("users", "Users", COUNT, SHOWN),
                        Field.of("cache_ratio", "From cache", RATIO, SHOWN),
                        Field.ofTicks("saving", "Estimated saving", "saving", SUMMED),
                        Field.of("last_time", "Last", TIME, SHOWN),
                        SQL,
                        FINGERPRINT,
                        Field.of("statement_id", "Newest job", NAME));
    }

    private static View pricing(Book book) {
        Field saving = Field.ofTicks("saving", "Estimated saving", "ticks - other", SHOWN, SUMMED);
        return View.named("pricing", "job", Topic.QUERIES)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/pricing.sql"), book.jobs(), Rates.of(book.prices())),
                        "start_time")
                .key("time", "statement_id", "project", "location")
                .sortedBy("-saving", "-saving")
                .measures(CostView.EXAMPLE)
                .metrics(saving.summed())
                .caveats(Basis.ofJobs(
                        book,
                        "A job that ran on demand is compared with its slot time at the Enterprise rate. Capacity is"
                                + " bought in steps and by the minute, so the real saving on slots is smaller."))
                .build(
                        TIME_SENT,
                        USER,
                        Field.of("cheaper", "Cheaper on", NAME, DIMENSION).oneOf("on-demand", "slots"),
                        CostView.COST,
                        Field.ofTicks("other_cost", "The other way", "other", SHOWN, SUMMED),
                        saving,
                        Field.of("saved", "Saved", RATIO, SHOWN).computedAs("(ticks - other) / nullif(ticks, 0)"),
                        SQL,
                        MODEL,
                        FINGERPRINT,
                        PROJECT,
                        ID,
                        LOCATION);
    }
}
