package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.databricks.BillingTables;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** The hours in which compute was up, as {@code system.billing.usage} holds them, to the last full hour. */
final class UsageRows implements FeedWriter {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();
    private static final int HOUR = 60;
    private static final int DAY = 24 * HOUR;

    /** A warehouse's first hour after this long ago is billed too high, and corrected two days later. */
    private static final int CORRECTED_AGO = 5 * DAY;

    /** What is billed as one: a warehouse or shared cluster, a job's run, an update, or one person's notebooks. */
    private record Meter(Compute compute, ObjectNode record, BitSet minutesUp) {}

    private final Company company;
    private final Workspace workspace;
    private final long origin;
    private final int minutes;
    private final Map<String, Meter> meters = new LinkedHashMap<>();

    UsageRows(Company company, Workspace workspace, TimeWindow span) {
        this.company = company;
        this.workspace = workspace;
        origin = span.from().truncatedTo(ChronoUnit.HOURS).toEpochMilli();
        minutes = minuteOf(span.to().truncatedTo(ChronoUnit.HOURS).toEpochMilli());
    }

    @Override
    public Feed feed() {
        return BillingTables.USAGE;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        Run run = execution.run();
        Compute compute = workspace.compute(run);
        String payer = switch (compute.kind()) {
            case WAREHOUSE, ALL_PURPOSE -> Workspace.computeId(run);
            case JOB_CLUSTER, SERVERLESS_JOB, PIPELINE -> run.id();
            case NOTEBOOK -> run.user();
        };
        meters.computeIfAbsent(payer, key -> new Meter(compute, record(run, compute), new BitSet()))
                .minutesUp()
                .set(minuteOf(execution.start()), minuteOf(execution.end()) + 1 + compute.idleMinutes());
    }

    @Override
    public void finish(Consumer<JsonNode> rows) {
        boolean isCorrected = false;
        for (Map.Entry<String, Meter> entry : meters.entrySet()) {
            Meter meter = entry.getValue();
            BitSet up = meter.minutesUp();
            for (int minute = up.nextSetBit(0); minute >= 0 && minute < minutes; ) {
                int hour = minute / HOUR * HOUR;
                BigDecimal dbus = BigDecimal.valueOf(
                                (long) up.get(hour, hour + HOUR).cardinality()
                                        * meter.compute().dbusPerHour())
                        .divide(BigDecimal.valueOf(HOUR), 6, RoundingMode.HALF_UP);
                ObjectNode row = timed(meter.record(), entry.getKey(), hour);
                if (!isCorrected
                        && meter.compute().kind() == Compute.Kind.WAREHOUSE
                        && hour / DAY == (minutes - CORRECTED_AGO) / DAY) {
                    isCorrected = true;
                    correct(row, dbus, hour, rows);
                } else {
                    rows.accept(quantity(row, "ORIGINAL", dbus, hour));
                }
                minute = up.nextSetBit(hour + HOUR);
            }
        }
        ObjectNode serving = record(company.value("unpriced_sku"), "MODEL_SERVING", Run.address("ml-prod"));
        for (int hour = minutes - 3 * HOUR; hour > 0; hour -= DAY) {
            rows.accept(quantity(timed(serving, "serving", hour), "ORIGINAL", BigDecimal.valueOf(4), hour));
        }
    }

    private void correct(ObjectNode row, BigDecimal dbus, int hour, Consumer<JsonNode> rows) {
        BigDecimal mistaken = dbus.multiply(BigDecimal.TEN);
        rows.accept(quantity(row, "ORIGINAL", mistaken, hour));
        rows.accept(quantity(row, "RETRACTION", mistaken.negate(), hour + 2 * DAY));
        rows.accept(quantity(row, "RESTATEMENT", dbus, hour + 2 * DAY));
    }

    private ObjectNode record(Run run, Compute compute) {
        ObjectNode ids = workspace.computeIds(run);
        String name = run.workload().name();
        if (compute.kind().isOwnedByARun()) {
            extend(ids, "job_id", name, "job_run_id", run.number());
        } else if (compute.kind() == Compute.Kind.PIPELINE) {
            extend(ids, "dlt_pipeline_id", name, "dlt_update_id", run.id());
        }
        boolean isShared = compute.kind() == Compute.Kind.WAREHOUSE || compute.kind() == Compute.Kind.ALL_PURPOSE;
        return record(compute.sku(), compute.kind().product(), isShared ? Run.address(compute.owner()) : run.user())
                .set("usage_metadata", ids);
    }

    private ObjectNode record(String sku, String product, String user) {
        return object("custom_tags", object("team", company.team(user)))
                .put("workspace_id", Workspace.ID)
                .put("sku_name", sku)
                .put("cloud", Workspace.CLOUD)
                .put("usage_unit", "DBU")
                .put("billing_origin_product", product)
                .set("identity_metadata", object(product.equals("SQL") ? "owned_by" : "run_as", user));
    }

    private ObjectNode timed(ObjectNode record, String payer, int hour) {
        return record.deepCopy()
                .put("record_id", payer + hour)
                .put("usage_start_time", time(hour))
                .put("usage_end_time", time(hour + HOUR));
    }

    private ObjectNode quantity(ObjectNode row, String type, BigDecimal dbus, int ingested) {
        byte[] identity = (row.get("record_id").asText() + type).getBytes(StandardCharsets.UTF_8);
        return row.deepCopy()
                .put("record_id", UUID.nameUUIDFromBytes(identity).toString())
                .put("record_type", type)
                .put("usage_quantity", dbus.toPlainString())
                .put("ingestion_date", time(ingested + HOUR).substring(0, 10));
    }

    private int minuteOf(long millis) {
        return (int) ((millis - origin) / MINUTE);
    }

    private String time(int minute) {
        return Records.time(origin + minute * MINUTE);
    }
}
