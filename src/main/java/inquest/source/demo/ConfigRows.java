package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.source.databricks.BillingTables;
import inquest.source.databricks.NameTables;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The price list, and the tables that name the workspace, its jobs, its pipelines and its compute. */
record ConfigRows(Company company, TimeWindow span) {
    /** A SKU's price in dollars. If it has a {@code before}, that applied until {@code daysAgo}. */
    record Price(String each, String before, int daysAgo) {}

    private static final Duration AGE = Duration.ofDays(200);

    List<FeedWriter> writers() {
        return List.of(
                FeedWriter.of(BillingTables.PRICES, this::prices),
                FeedWriter.of(
                        NameTables.WORKSPACES,
                        rows -> rows.accept(object(
                                "workspace_id",
                                Workspace.ID,
                                "workspace_name",
                                "shop-prod",
                                "create_time",
                                created()))),
                FeedWriter.of(
                        NameTables.JOBS, rows -> workloads(Workload.Tool::isJob, "job_id", "creator_user_name", rows)),
                FeedWriter.of(
                        NameTables.PIPELINES,
                        rows -> workloads(Workload.Tool.PIPELINE::equals, "pipeline_id", "created_by", rows)),
                FeedWriter.of(NameTables.CLUSTERS, this::clusters),
                FeedWriter.of(NameTables.WAREHOUSES, this::warehouses));
    }

    private void prices(Consumer<JsonNode> rows) {
        new TreeMap<>(company.prices()).forEach((sku, price) -> {
            if (price.before().isEmpty()) {
                rows.accept(price(sku, price.each(), created()));
            } else {
                Instant change =
                        span.to().minus(Duration.ofDays(price.daysAgo())).truncatedTo(ChronoUnit.DAYS);
                rows.accept(extend(price(sku, price.before(), created()), "price_end_time", change));
                rows.accept(price(sku, price.each(), change));
            }
        });
    }

    private static ObjectNode price(String sku, String each, Instant from) {
        return object("price_start_time", from)
                .put("sku_name", sku)
                .put("cloud", Workspace.CLOUD)
                .put("currency_code", "USD")
                .put("usage_unit", "DBU")
                .set("pricing", object("default", each, "effective_list", object("default", each)));
    }

    private void workloads(Predicate<Workload.Tool> isListed, String id, String owner, Consumer<JsonNode> rows) {
        for (Workload workload : company.workloads()) {
            if (isListed.test(workload.via().get(Platform.DATABRICKS))) {
                rows.accept(change().put(id, workload.name())
                        .put("name", workload.name().replace('_', ' '))
                        .put(owner, Run.address(workload.user())));
            }
        }
    }

    private void clusters(Consumer<JsonNode> rows) {
        new TreeMap<>(company.compute()).forEach((id, compute) -> {
            if (compute.kind().isCluster()) {
                rows.accept(change().put("cluster_id", id)
                        .put("cluster_name", compute.name())
                        .put("owned_by", Run.address(compute.owner()))
                        .put("cluster_source", compute.kind().isOwnedByARun() ? "JOB" : "UI"));
            }
        });
    }

    private void warehouses(Consumer<JsonNode> rows) {
        new TreeMap<>(company.compute()).forEach((id, compute) -> {
            if (compute.kind() == Compute.Kind.WAREHOUSE) {
                rows.accept(change().put("warehouse_id", id)
                        .put("warehouse_name", compute.name())
                        .put("created_by", Run.address(compute.owner())));
            }
        });
    }

    private ObjectNode change() {
        return object("workspace_id", Workspace.ID, "change_time", created());
    }

    private Instant created() {
        return span.to().minus(AGE).truncatedTo(ChronoUnit.DAYS);
    }
}
