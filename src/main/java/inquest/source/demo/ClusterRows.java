package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.databricks.ClusterFeeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The demo's classic clusters, which are up while tasks run on them: their events, their state and their nodes. */
final class ClusterRows {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();
    private static final long STARTING = 2 * MINUTE;

    /** As if an admin had cut the table's retention, which keeps the demo quick to write. */
    private static final long NODES_KEPT = Duration.ofDays(12).toMillis();

    private static final String SCRIPT = "/Volumes/shop/ops/init/install_geo.sh";
    private static final String STDERR = """
            Collecting geoip-native==2.9.1
            ERROR: Could not find a version that satisfies the requirement geoip-native==2.9.1
            ERROR: No matching distribution found for geoip-native==2.9.1""";

    private record Cluster(String id, String name, String owner, boolean isShared, int workers, int idleMinutes) {}

    /** A time for which a cluster was up, and the tasks that it ran. */
    private record Life(Cluster cluster, List<JobRun.Task> tasks) {
        long end() {
            return JobRun.end(tasks) + (isStillborn() ? 0 : cluster.idleMinutes() * MINUTE);
        }

        long start() {
            return JobRun.start(tasks) - (isStillborn() ? 0 : STARTING);
        }

        boolean isStillborn() {
            return tasks.get(0).code().equals("CLUSTER_ERROR");
        }

        ObjectNode reason() {
            return isStillborn()
                    ? object("code", "INIT_SCRIPT_FAILURE", "type", "CLIENT_ERROR")
                            .set(
                                    "parameters",
                                    object(
                                            "databricks_error_message",
                                            "Cluster scoped init script " + SCRIPT + " failed."))
                    : object("code", cluster.isShared() ? "INACTIVITY" : "JOB_FINISHED", "type", "SUCCESS");
        }
    }

    private final List<Life> lives = new ArrayList<>();
    private final long now;

    ClusterRows(Workspace workspace, List<Execution> scheduled, long now) {
        this.now = now;
        scheduled.stream()
                .filter(step -> workspace.compute(step.run()).kind().isCluster())
                .collect(Collectors.groupingBy(step -> step.run().id(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(steps -> add(workspace, JobRun.of(workspace, steps)));
        PlantedRun.all().forEach(run -> add(workspace, run.at(now)));
    }

    List<FeedWriter> writers() {
        return List.of(
                FeedWriter.of(ClusterFeeds.EVENTS, rows -> lives.forEach(life -> events(life, rows))),
                FeedWriter.of(ClusterFeeds.STATE, this::states),
                FeedWriter.of(ClusterFeeds.NODES, rows -> lives.forEach(life -> nodes(life, rows))));
    }

    private void add(Workspace workspace, JobRun run) {
        run.tasks().stream()
                .filter(task -> task.compute().has("cluster_id"))
                .collect(Collectors.groupingBy(
                        task -> task.compute().get("cluster_id").asText(), TreeMap::new, Collectors.toList()))
                .forEach((id, tasks) -> lives.add(new Life(clusterOf(workspace, id, run), tasks)));
    }

    private static Cluster clusterOf(Workspace workspace, String id, JobRun run) {
        Compute known = workspace.compute().get(id);
        return known == null
                ? new Cluster(id, id.replace('-', ' '), run.user(), false, 4, 1)
                : new Cluster(
                        id,
                        known.name(),
                        Run.address(known.owner()),
                        !known.kind().isOwnedByARun(),
                        known.dbusPerHour() / 12 + 1,
                        known.idleMinutes());
    }

    private void events(Life life, Consumer<JsonNode> rows) {
        Cluster cluster = life.cluster();
        SortedMap<Long, ObjectNode> events = new TreeMap<>();
        events.put(life.start(), event(cluster.isShared() ? "STARTING" : "CREATING", object("user", cluster.owner())));
        if (life.isStillborn()) {
            ObjectNode script = object("volumes", object("destination", SCRIPT));
            ObjectNode failed = extend(script.deepCopy(), "status", "FAILED_EXECUTION", "stderr", STDERR)
                    .put("error_message", "Script exit status is non-zero");
            events.put(life.end() - MINUTE, event("INIT_SCRIPTS_STARTED", scripts(script)));
            events.put(life.end() - 4_000, event("INIT_SCRIPTS_FINISHED", scripts(failed)));
        } else {
            events.put(
                    life.start() + STARTING - 1_000,
                    event(
                            "RUNNING",
                            object("current_num_workers", cluster.workers(), "target_num_workers", cluster.workers())));
        }
        events.put(life.end(), event("TERMINATING", object("reason", life.reason())));
        events.headMap(now)
                .forEach((time, event) -> rows.accept(extend(event, "cluster_id", cluster.id(), "timestamp", time)));
    }

    private static ObjectNode event(String type, ObjectNode details) {
        return object("type", type, "details", details);
    }

    private static ObjectNode scripts(ObjectNode script) {
        return object("init_scripts", object("reported_for_node", "10.20.0.14", "cluster", List.of(script)));
    }

    private void states(Consumer<JsonNode> rows) {
        Map<String, Life> newest = new TreeMap<>();
        lives.forEach(life -> newest.put(life.cluster().id(), life));
        newest.values().forEach(life -> {
            Cluster cluster = life.cluster();
            ObjectNode state = life.end() < now
                    ? object("state", "TERMINATED", "terminated_time", life.end(), "termination_reason", life.reason())
                    : object("state", "RUNNING");
            rows.accept(state.put("cluster_id", cluster.id())
                    .put("cluster_name", cluster.name())
                    .put("creator_user_name", cluster.owner())
                    .put("cluster_source", cluster.isShared() ? "UI" : "JOB")
                    .put("spark_version", "16.4.x-scala2.12")
                    .put("node_type_id", "r6id.xlarge")
                    .put("read_time", now - 1_000)
                    .set(
                            "cluster_log_conf",
                            object("volumes", object("destination", "/Volumes/shop/ops/cluster_logs"))));
        });
    }

    /** Nodes that never ran Spark are absent. Memory fills up on the workers of a task that fails. */
    private void nodes(Life life, Consumer<JsonNode> rows) {
        if (life.isStillborn() || life.start() < now - NODES_KEPT) {
            return;
        }
        Dice dice = new Dice(life.start());
        List<String> instances = Stream.generate(() -> "i-0" + dice.hex())
                .limit(life.cluster().workers() + 1L)
                .toList();
        for (long minute = (life.start() / MINUTE + 1) * MINUTE;
                minute + MINUTE < Math.min(life.end(), now);
                minute += MINUTE) {
            long time = minute;
            Optional<JobRun.Task> task = life.tasks().stream()
                    .filter(one -> one.start() < time + MINUTE && time < one.end())
                    .findFirst();
            double strain = task.filter(JobRun.Task::isFailure)
                    .map(failing -> (double) (time - failing.start()) / (failing.end() - failing.start()))
                    .orElse(0.0);
            for (int node = 0; node < instances.size(); node++) {
                boolean isDriver = node == 0;
                double cpu = task.isEmpty() ? 3 : isDriver ? 16 : 68;
                double memory = isDriver ? 41 : task.isEmpty() ? 38 : 56 + (node == 1 ? 44 * strain : 0);
                rows.accept(object("driver", isDriver, "start_time", time)
                        .put("workspace_id", Workspace.ID)
                        .put("cluster_id", life.cluster().id())
                        .put("instance_id", instances.get(node))
                        .put("node_type", "r6id.xlarge")
                        .put("cpu_user_percent", Math.min(92, dice.around(cpu, 0.12)))
                        .put("cpu_system_percent", 2)
                        .put("mem_used_percent", Math.min(99, dice.around(memory, 0.02))));
            }
        }
    }
}
