package inquest.source.bigquery;

import inquest.model.InquestException;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.live.CatalogReader;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.SentStatement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A connection to some BigQuery projects. Use it from one thread at a time. */
public final class BigQueryConnector implements Connector {
    private static final Set<Topic> USUAL = Arrays.stream(Topic.values())
            .filter(topic -> topic.need() != Topic.Need.ON_REQUEST)
            .collect(Collectors.toUnmodifiableSet());

    private final BigQuerySettings settings;
    private final Gcloud gcloud;
    private final Consumer<SentStatement> sent;
    private @Nullable GoogleApi signedIn;

    /** {@code sent} hears of each statement and API call before it goes, on the calling thread. */
    public BigQueryConnector(BigQuerySettings settings, Consumer<SentStatement> sent) {
        this(settings, Gcloud.onThisMachine(), sent);
    }

    public BigQueryConnector(BigQuerySettings settings, Gcloud gcloud, Consumer<SentStatement> sent) {
        this.settings = settings;
        this.gcloud = gcloud;
        this.sent = sent;
    }

    /** Signs in, and throws if that fails. Readers remember what they probed, so each fetch asks for new ones. */
    @Override
    public List<FeedReader> readers(Consent consent, Work work) {
        return readersOf(USUAL, consent, work);
    }

    @Override
    public List<FeedReader> readersOf(Set<Topic> topics, Consent consent, Work work) {
        GoogleApi google = signIn(work);
        List<Region> regions = settings.projects().stream()
                .flatMap(project -> settings.regions().stream()
                        .map(region -> new Region(google, settings.billingProject(), project, region)))
                .toList();
        List<RegionalJobs> views = regions.stream()
                .map(region -> new RegionalJobs(google, region.billingProject(), region.project(), region.name()))
                .toList();
        List<FeedReader> readers = new ArrayList<>();
        views.forEach(view -> readers.add(new JobsReader(view)));
        for (AuditReader audit : auditReaders(google)) {
            readers.add(audit);
            if (audit.coversAny(topics) && isReadable(audit, work)) {
                readers.add(new OlderEntries(audit));
            }
        }
        views.forEach(view -> readers.add(new LineageSummary(view)));
        settings.billingExport().ifPresent(table -> readers.add(new BillingReader(google, settings, table)));
        regions.forEach(region -> readers.add(new SlotsReader(region)));
        settings.regions().forEach(region -> readers.add(new ReservationsReader(google, settings, region)));
        regions.forEach(region -> readers.addAll(TimelineReader.ofIngestion(region)));
        regions.forEach(region -> readers.addAll(ListingReader.allOf(region)));
        settings.projects().forEach(project -> readers.add(new TokensReader(google, project)));
        return readers.stream().filter(reader -> reader.coversAny(topics)).toList();
    }

    @Override
    public CatalogReader catalog(Consent consent, Consumer<BigDecimal> spending, Work work) {
        return new ProjectCatalog(signIn(work), settings, spending);
    }

    /** It keeps no session. */
    @Override
    public void close() {}

    private GoogleApi signIn(Work work) {
        if (signedIn == null) {
            signedIn = new GoogleApi(settings.signIn(), gcloud, settings.billingProject(), sent);
        }
        GoogleApi google = signedIn;
        google.signIn(work);
        return google;
    }

    private List<? extends AuditReader> auditReaders(GoogleApi google) {
        if (settings.audit() instanceof AuditSource.Sink dataset) {
            return List.of(new SinkReader(google, settings, dataset));
        }
        LoggingApi logging = new LoggingApi(google);
        return settings.audit() instanceof AuditSource.None
                ? List.of()
                : settings.projects().stream()
                        .map(project -> new LoggingReader(google, logging, project))
                        .toList();
    }

    /** A log that cannot be read is reported once, by its own reader. */
    private static boolean isReadable(AuditReader audit, Work work) {
        work.progress("Checking the audit log of " + audit.scope(), Work.UNKNOWN);
        try {
            audit.probe(work);
            return true;
        } catch (InquestException e) {
            work.checkCancelled();
            return false;
        }
    }
}
