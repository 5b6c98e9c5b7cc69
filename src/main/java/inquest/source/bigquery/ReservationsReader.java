package inquest.source.bigquery;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the reservations of one region from their admin projects: those that stored jobs name, which must be readable,
 * and the connection's own, where an idle reservation may be.
 */
final class ReservationsReader implements FeedReader {
    private static final Pattern RESERVATION = Pattern.compile("(.+):([\\w-]+)\\.[^.:]+");

    private final GoogleApi google;
    private final BigQuerySettings settings;
    private final String region;
    private final Set<String> named = new TreeSet<>();
    private @Nullable List<FeedReader> readable;

    ReservationsReader(GoogleApi google, BigQuerySettings settings, String region) {
        this.google = google;
        this.settings = settings;
        this.region = region;
    }

    @Override
    public Feed feed() {
        return ReservationsTimeline.FEED;
    }

    @Override
    public String scope() {
        return region;
    }

    @Override
    public void knowReservations(Supplier<List<String>> reservations) {
        for (String reservation : reservations.get()) {
            Matcher name = RESERVATION.matcher(reservation);
            if (name.matches() && name.group(2).equalsIgnoreCase(region) && Names.isProject(name.group(1))) {
                named.add(name.group(1));
            }
        }
    }

    /** It also has this time read again once a job names an admin project. */
    @Override
    public String limit() {
        return named.isEmpty() ? "no stored job names a reservation" : "";
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return Minutes.span(asked, now);
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return Minutes.delivery(feed(), now);
    }

    @Override
    public List<String> probe(Work work) {
        projects(work);
        return named.isEmpty()
                ? List.of("No reservation seen among the stored jobs of " + region
                        + ", so only the connection's own projects were asked for theirs.")
                : List.of();
    }

    @Override
    public Optional<BigDecimal> price(TimeWindow window, Work work) {
        return projects(work).stream()
                .flatMap(project -> project.price(window, work).stream())
                .reduce(BigDecimal::add);
    }

    @Override
    public Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        SortedMap<Instant, Long> counts = new TreeMap<>();
        for (FeedReader project : projects(work)) {
            project.count(window, work).orElseThrow().forEach((hour, rows) -> counts.merge(hour, rows, Long::sum));
        }
        return Optional.of(counts);
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        projects(work).forEach(project -> project.read(window, sink, work));
    }

    private List<FeedReader> projects(Work work) {
        if (readable == null) {
            readable = Stream.concat(named.stream(), settings.projects().stream())
                    .distinct()
                    .<FeedReader>flatMap(project -> ifReadable(project, work).stream())
                    .toList();
        }
        return readable;
    }

    private Optional<OfProject> ifReadable(String project, Work work) {
        OfProject reader = new OfProject(new Region(google, settings.billingProject(), project, region));
        try {
            reader.probe(work);
            return Optional.of(reader);
        } catch (InquestException e) {
            if (named.contains(project) || !reader.isWithheld) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static final class OfProject extends TimelineReader {
        private boolean isWithheld;

        OfProject(Region region) {
            super(region, ReservationsTimeline.FEED, "RESERVATIONS_TIMELINE");
        }

        @Override
        Map<String, String> computed(Work work) {
            if (columns(work).stream().noneMatch(column -> column.getName().equals("per_second_details"))) {
                return Map.of();
            }
            String sum = "(SELECT SUM(detail.%s) FROM UNNEST(per_second_details) AS detail)";
            return Map.of(
                    "per_second_details", "CAST(NULL AS STRING)",
                    "detailed_baseline", sum.formatted("slots_assigned"),
                    "detailed_autoscaled", sum.formatted("autoscale_current_slots"));
        }

        @Override
        InquestException explain(Refusal refusal) {
            isWithheld = refusal.means(Refusal.Meaning.DENIED) || refusal.means(Refusal.Meaning.NOT_FOUND);
            return refusal.reading(
                    "the reservations of " + scope(), "roles/bigquery.resourceViewer on " + region.project());
        }
    }
}
