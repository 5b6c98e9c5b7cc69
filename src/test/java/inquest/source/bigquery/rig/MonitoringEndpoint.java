package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.source.bigquery.TokenCounts;
import inquest.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Cloud Monitoring's {@code timeSeries.list}, for sums of tokens. A page holds some points, and so splits series. */
record MonitoringEndpoint(Cloud cloud) {
    JsonNode list(String project, Map<String, String> query) {
        cloud.require("monitoring.timeSeries.list", project);
        if (!query.get("filter").equals("metric.type=\"" + TokenCounts.METRIC + "\"")
                || !"ALIGN_SUM".equals(query.get("aggregation.perSeriesAligner"))
                || !"REDUCE_SUM".equals(query.get("aggregation.crossSeriesReducer"))) {
            throw new ApiError(400, "invalid", "The rig has only sums of tokens");
        }
        Instant start = Instant.parse(query.get("interval.startTime"));
        Instant end = Instant.parse(query.get("interval.endTime"));
        long period = Long.parseLong(query.get("aggregation.alignmentPeriod").replace("s", ""));
        String groups = query.get("aggregation.groupByFields");
        Map<List<String>, Long> sums =
                new TreeMap<>(Comparator.comparing(Object::toString).reversed());
        for (Cloud.TokenUse use : cloud.tokenUses) {
            if (use.time().isAfter(start) && !use.time().isAfter(end)) {
                // Periods are counted back from the end that was asked for.
                Instant until =
                        end.minusSeconds(Duration.between(use.time(), end).toSeconds() / period * period);
                sums.merge(
                        List.of(
                                groups.contains("resource.labels.model_user_id") ? use.model() : "",
                                groups.contains("metric.labels.type") ? use.type() : "",
                                until.toString()),
                        use.tokens(),
                        Long::sum);
            }
        }
        List<JsonNode> series = new ArrayList<>();
        sums.forEach((key, tokens) -> series.add(Stores.json("""
                {'metric': {'type': '%s', 'labels': {'type': '%s'}}, 'metricKind': 'DELTA', 'valueType': 'INT64',
                 'resource': {'labels': {'project_id': '%s', 'model_user_id': '%s'}},
                 'points': [{'interval': {'startTime': '%s', 'endTime': '%s'}, 'value': {'int64Value': '%d'}}]}""".formatted(
                        TokenCounts.METRIC,
                        key.get(1),
                        project,
                        key.get(0),
                        Instant.parse(key.get(2)).minusSeconds(period),
                        key.get(2),
                        tokens))));
        return cloud.page(series, query.getOrDefault("pageToken", ""), "timeSeries", "nextPageToken");
    }
}
