package inquest.source.databricks;

import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.live.CatalogReader;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.SentStatement;
import inquest.source.live.Subject;
import inquest.source.logs.LogStorage;
import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One Databricks workspace: system tables through a SQL warehouse, and the APIs for what is newer or denied.
 *
 * <p>It signs in when first used and keeps the sign-in in memory, so keep one for as long as its source is open.
 */
public final class DatabricksConnector implements Connector {
    private final DatabricksSettings settings;
    private final Credentials credentials;
    private final Consumer<SentStatement> sent;
    private final WorkspaceApi api;
    private final SqlSession session;
    private volatile boolean isSignedIn;

    /**
     * Sends nothing yet.
     *
     * @param secret the token or the client secret, asked for at each sign-in that needs one
     * @param browser shows the user a sign-in page, and need not wait for them
     * @param sent hears of each statement and API call, on the thread that sends it
     */
    public DatabricksConnector(
            DatabricksSettings settings,
            Supplier<Optional<String>> secret,
            Consumer<URI> browser,
            Consumer<SentStatement> sent) {
        this(settings, DatabricksProfiles.ofThisMachine(), secret, browser, sent);
    }

    public DatabricksConnector(
            DatabricksSettings settings,
            DatabricksProfiles profiles,
            Supplier<Optional<String>> secret,
            Consumer<URI> browser,
            Consumer<SentStatement> sent) {
        this(settings, new Credentials(settings, profiles, secret, browser, new Transport(sent)), sent);
    }

    private DatabricksConnector(DatabricksSettings settings, Credentials credentials, Consumer<SentStatement> sent) {
        this.settings = settings;
        this.credentials = credentials;
        this.sent = sent;
        this.api = new WorkspaceApi(settings, credentials, new Transport(sent));
        this.session = new SqlSession(settings, credentials, sent);
    }

    /** A connector for another warehouse that shares this sign-in. Each is closed on its own. */
    public DatabricksConnector withWarehouse(String id) {
        return new DatabricksConnector(settings.withWarehouse(id), credentials, sent);
    }

    public DatabricksSettings settings() {
        return settings;
    }

    /** Signs in, and returns the name that grants are made to, unless the token may not ask for it. */
    public Optional<String> currentUser(Work work) {
        try {
            return Optional.ofNullable(api.get("/api/2.0/preview/scim/v2/Me", Map.of(), work)
                    .path("userName")
                    .textValue());
        } catch (WorkspaceApi.Refusal e) {
            return Optional.empty();
        }
    }

    /** The warehouses that the user may see, those that run first. Listing starts none. */
    public List<Warehouse> warehouses(Work work) {
        List<Warehouse> found = new ArrayList<>();
        api.list(Warehouse.PATH, "warehouses", Map.of(), Map.of(), work, json -> found.add(Warehouse.of(json)));
        return found.stream()
                .sorted(Comparator.comparing((Warehouse warehouse) -> !warehouse.isRunning())
                        .thenComparing(Warehouse::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** Readers for one fetch or test. Throws if the sign-in fails, which no feed could survive. */
    @Override
    public List<FeedReader> readers(Consent consent, Work work) {
        Optional<String> user = currentUser(work);
        WarehouseGate gate = new WarehouseGate(api, settings.warehouseId(), consent);
        Function<Feed, SystemTable> tableOf = feed -> new SystemTable(feed.title(), session, gate, user);
        SystemTable lineage = tableOf.apply(TableLineage.FEED);
        String scope = api.scope();
        List<FeedReader> readers = new ArrayList<>(List.of(
                HistoryApiReader.recent(api),
                new HistoryTableReader(tableOf.apply(QueryHistoryTable.FEED), scope, HistoryApiReader.whole(api)),
                new AuditTableReader(tableOf.apply(AuditTable.FEED), scope),
                new SystemTableReader(TableLineage.FEED, lineage, scope, Optional.of(LineageApiReader.aroundAll(api))),
                new LineageSummaryReader(LineageSummary.FEED, lineage, scope),
                new LineageSummaryReader(LineageSummary.COLUMNS, tableOf.apply(ColumnLineageTable.FEED), scope),
                new UsageReader(tableOf.apply(BillingTables.USAGE), scope)));
        // Without a warehouse, usage says so for all of these.
        if (!settings.warehouseId().isEmpty()) {
            readers.add(LookupReader.ofPrices(tableOf.apply(BillingTables.PRICES), scope));
            NameTables.ALL.forEach(feed -> readers.add(LookupReader.ofNames(feed, tableOf.apply(feed), scope)));
            readers.addAll(TimelineReader.all(tableOf, scope, JobsApiReader.whole(api)));
            readers.add(JobsApiReader.recent(api));
        } else {
            readers.add(JobsApiReader.whole(api));
        }
        return readers;
    }

    @Override
    public void checkSignIn(Work work) {
        if (!isSignedIn) {
            currentUser(work);
            isSignedIn = true;
        }
    }

    @Override
    public List<FeedReader> readersOf(Subject subject, Consent consent, Work work) {
        List<FeedReader> readers = new ArrayList<>();
        switch (subject.checked().kind()) {
            case RUN -> readers.addAll(RunReader.of(api, subject.id(), false));

            case CLUSTER -> {
                readers.addAll(ClusterApi.readers(api, subject));
                readers.addAll(DeliveredLogReader.both(api, subject.id()));
                readers.add(new NodeReader(nodeTable(consent), subject));
            }

            case PIPELINE -> readers.add(eventLog(subject, Optional.empty(), consent));
        }
        return readers;
    }

    @Override
    public List<FeedReader> readersOf(Set<Topic> topics, Consent consent, Work work) {
        List<FeedReader> readers = new ArrayList<>(Connector.super.readersOf(topics, consent, work));
        if (topics.contains(Topic.NODES)) {
            readers.add(new SystemTableReader(ClusterFeeds.NODES, nodeTable(consent), api.scope(), Optional.empty()));
        }
        return readers;
    }

    @Override
    public Optional<LogStorage> files() {
        return Optional.of(new WorkspaceFiles(api));
    }

    @Override
    public Optional<FeedReader> pipelines() {
        return Optional.of(new PipelineListReader(api));
    }

    @Override
    public Optional<FeedReader> eventLogIn(String table, Subject pipeline, Consent consent) {
        return Optional.of(eventLog(pipeline, Optional.of(table), consent));
    }

    private FeedReader eventLog(Subject pipeline, Optional<String> table, Consent consent) {
        WarehouseGate gate = new WarehouseGate(api, settings.warehouseId(), consent, "an event log by SQL");
        return new EventLogReader(
                api,
                name -> new SystemTable(name, session, gate, Optional.empty()),
                this::currentUser,
                pipeline,
                table);
    }

    private SystemTable nodeTable(Consent consent) {
        WarehouseGate gate = new WarehouseGate(api, settings.warehouseId(), consent, "CPU and memory");
        return new SystemTable(ClusterFeeds.NODES.title(), session, gate, Optional.empty());
    }

    @Override
    public List<FeedReader> errorReadersOf(Subject run) {
        return RunReader.of(api, run.checked().id(), true);
    }

    @Override
    public Optional<String> workspaceId() {
        return api.workspaceId();
    }

    /** Empty for a path or anything else that is not {@code catalog.schema.table}. */
    @Override
    public Optional<FeedReader> lineageOf(String table) {
        String name = table.strip().replace("`", "").toLowerCase(Locale.ROOT);
        return name.matches("[^./ ]+(\\.[^./ ]+){2}")
                ? Optional.of(LineageApiReader.around(api, name))
                : Optional.empty();
    }

    @Override
    public CatalogReader catalog(Consent consent, Consumer<BigDecimal> spending, Work work) {
        WarehouseGate gate = new WarehouseGate(api, settings.warehouseId(), consent, "the catalog");
        return new UnityCatalog(session, gate, () -> currentUser(work));
    }

    @Override
    public void close() {
        session.close();
    }
}
