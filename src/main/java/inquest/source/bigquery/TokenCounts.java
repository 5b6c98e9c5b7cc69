package inquest.source.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.Topic;
import inquest.source.Feed;
import inquest.text.Resources;
import java.time.Duration;

/** Cloud Monitoring's count of the tokens that Vertex AI's models took and gave. A record is a series. */
public final class TokenCounts {
    public static final String METRIC = "aiplatform.googleapis.com/publisher/online_serving/token_count";

    public static final Feed FEED = Feed.named("bigquery.token-count", "Cloud Monitoring token_count")
            .columns("""
                    metric.type TEXT, metric.labels JSON, resource.labels JSON, kind TEXT metricKind metric_kind,
                    points JSON
                    """)
            .marks("points")
            .lag(Duration.ofMinutes(15))
            .grant("roles/monitoring.viewer on the project")
            .map(Topic.TOKENS, Resources.text("sql/cost/map-tokens.sql").formatted(METRIC))
            .build("metric_type", "points");

    private TokenCounts() {}

    /** The series of every metric have the same fields, so a file's columns do not show that it holds tokens. */
    public static boolean isOtherMetric(Feed feed, JsonNode record) {
        return feed.equals(FEED) && !record.at("/metric/type").asText().equals(METRIC);
    }
}
