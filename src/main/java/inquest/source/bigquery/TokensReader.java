package inquest.source.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.ConsoleLinks;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Reads a project's tokens from Cloud Monitoring, summed by model, direction and clock minute. */
final class TokensReader implements FeedReader {
    private static final Duration KEPT = Duration.ofDays(42);
    private static final int ATTEMPTS = 4;

    private final GoogleApi google;
    private final String project;

    TokensReader(GoogleApi google, String project) {
        this.google = google;
        this.project = project;
    }

    @Override
    public Feed feed() {
        return TokenCounts.FEED;
    }

    @Override
    public String scope() {
        return project;
    }

    /** Periods are counted back from the end of a request, so each must end on a minute. */
    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return Minutes.span(asked, now)
                .after(now.minus(KEPT).truncatedTo(ChronoUnit.MINUTES).plus(Duration.ofMinutes(1)));
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return Minutes.delivery(feed(), now);
    }

    /** The first page of a read says as much as a probe would. */
    @Override
    public List<String> probe(Work work) {
        return List.of();
    }

    @Override
    public boolean canBeTested() {
        return false;
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        String url = "https://monitoring.googleapis.com/v3/projects/" + project + "/timeSeries?filter="
                + ConsoleLinks.encode("metric.type=\"" + TokenCounts.METRIC + "\"")
                + "&interval.startTime=" + window.from() + "&interval.endTime=" + window.to()
                + "&aggregation.alignmentPeriod=60s&aggregation.perSeriesAligner=ALIGN_SUM"
                + "&aggregation.crossSeriesReducer=REDUCE_SUM&aggregation.groupByFields=resource.labels.project_id"
                + "&aggregation.groupByFields=resource.labels.model_user_id"
                + "&aggregation.groupByFields=metric.labels.type";
        String token = "";
        do {
            JsonNode page = page(token.isEmpty() ? url : url + "&pageToken=" + ConsoleLinks.encode(token), work);
            if (!page.path("executionErrors").isEmpty()) {
                throw new InquestException(
                        InquestException.Kind.REMOTE,
                        "Cloud Monitoring gave only a part of the tokens of " + project + ": "
                                + page.at("/executionErrors/0/message").asText("it names no cause") + ". Fetch again.");
            }
            page.path("timeSeries").forEach(series -> sink.add(0, series));
            token = page.path("nextPageToken").asText("");
        } while (!token.isEmpty());
    }

    private JsonNode page(String url, Work work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return google.get("Cloud Monitoring " + project, url, work);
            } catch (Refusal refusal) {
                if (!refusal.means(Refusal.Meaning.BUSY) || attempt == ATTEMPTS) {
                    throw refusal.reading("the tokens of " + project + " in Cloud Monitoring", feed().grant());
                }
                work.pause(refusal.retryAfter().orElse(Duration.ofSeconds(1L << (attempt - 1))));
            }
        }
    }
}
