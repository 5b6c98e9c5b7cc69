package inquest.source.demo;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.source.live.CatalogColumn;
import inquest.source.live.CatalogObject;
import inquest.source.live.CatalogObject.Kind;
import inquest.source.live.Details.Detail;
import inquest.source.live.Listing;
import inquest.source.live.Listing.Part;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The company's catalog, as it follows from the statements that have run. */
final class DemoCatalog {
    private static final Duration AGE = Duration.ofDays(400);
    private static final Set<Company.Effect> REDEFINITIONS =
            Set.of(Company.Effect.REPLACE, Company.Effect.DEFINE, Company.Effect.ALTER);

    private final Company company;
    private final Platform platform;
    private final TimeWindow span;
    private final Grants grants;
    private final Map<String, Instant> created = new HashMap<>();
    private final Map<String, Instant> dropped = new HashMap<>();
    private final Map<String, List<Execution>> changes = new HashMap<>();
    private final NavigableSet<Instant> listingTimes = new TreeSet<>();

    DemoCatalog(Company company, Platform platform, TimeWindow span, List<Execution> executions) {
        this.company = company;
        this.platform = platform;
        this.span = span;
        grants = new Grants(company, platform);
        listingTimes.addAll(List.of(span.from(), span.to().minus(Duration.ofDays(1)), span.to()));
        executions.forEach(this::follow);
    }

    /** The statements that changed a table's rows or columns, oldest first. */
    List<Execution> changesOf(String table) {
        return changes.getOrDefault(table, List.of());
    }

    private void follow(Execution execution) {
        Company.Effect effect = execution.draft().effect();
        if (effect == Company.Effect.NONE || !execution.succeeded()) {
            return;
        }
        String table = execution.draft().target();
        Instant end = Instant.ofEpochMilli(execution.end());
        switch (effect) {
            case GRANT, REVOKE -> grants.apply(execution);
            case DROP -> dropped.put(table, end);
            default ->
                changes.computeIfAbsent(Company.baseName(table), name -> new ArrayList<>())
                        .add(execution);
        }
        if (effect == Company.Effect.ALTER) {
            listingTimes.add(end);
        } else if (effect == Company.Effect.REPLACE
                && execution.run().workload().isIncident()) {
            created.putIfAbsent(table, end);
        }
    }

    /** The whole catalog at the start, a day ago, after each change of a column, and at the present. */
    SortedMap<Instant, List<Listing>> listings() {
        SortedMap<Instant, List<Listing>> listings = new TreeMap<>();
        listingTimes.forEach(time -> listings.put(time, listings(time)));
        return listings;
    }

    List<Listing> listings(Instant time) {
        Map<String, List<String>> tables = company.tables().keySet().stream()
                .filter(name -> !Company.isPath(name) && !Company.isTemporary(name) && exists(name, time))
                .sorted()
                .collect(Collectors.groupingBy(Company::schemaOf));
        List<String> schemas = company.catalog().keySet().stream()
                .filter(name -> !name.isEmpty() && name.equals(Company.schemaOf(name)))
                .sorted()
                .toList();
        String catalog = company.fullName("");
        List<Listing> listings = new ArrayList<>();
        listings.add(Listing.of(
                "",
                Part.CHILDREN,
                List.of(
                        platform == Platform.DATABRICKS
                                ? described("", Kind.CATALOG)
                                : CatalogObject.of(catalog, Kind.CATALOG))));
        listings.add(Listing.of(
                catalog, Part.CHILDREN, schemas.stream().map(this::schema).toList()));
        listings.add(Listing.grants(catalog, grants.onCatalog()));
        for (String schema : schemas) {
            String name = company.fullName(schema);
            List<String> children = tables.getOrDefault(schema, List.of());
            listings.add(Listing.of(
                    name,
                    Part.CHILDREN,
                    children.stream().map(table -> table(table, time)).toList()));
            Stream.of(Part.ROUTINES, Part.COLUMNS, Part.MASKS, Part.ROW_FILTERS, Part.DEFINITIONS)
                    .forEach(part -> listings.add(Listing.of(name, part, List.of())));
            listings.add(Listing.grants(name, grants.onSchema(schema)));
            children.forEach(table -> listings.add(Listing.grants(listedName(table), grants.onTable(table, time))));
        }
        return listings;
    }

    private boolean exists(String table, Instant time) {
        return !createdAt(table).isAfter(time)
                && dropped.getOrDefault(table, Instant.MAX).isAfter(time);
    }

    @Nullable
    Instant droppedAt(String table) {
        return dropped.get(table);
    }

    Instant createdAt(String name) {
        return created.getOrDefault(
                name,
                span.from()
                        .minus(AGE)
                        .plusSeconds(name.contains(".") ? 1 + Math.floorMod(name.hashCode(), AGE.toSeconds() / 2) : 0));
    }

    private String listedName(String name) {
        return company.fullName(name)
                + (name.contains(".") && company.table(name).sharded() ? "_*" : "");
    }

    private CatalogObject described(String name, Kind kind) {
        return CatalogObject.of(listedName(name), kind)
                .with(Detail.OWNER, ownerOf(name))
                .with(Detail.COMMENT, company.description(name).comment())
                .with(Detail.CREATED, createdAt(name));
    }

    /** In BigQuery only a dataset has owners. */
    private String ownerOf(String name) {
        String schema = Company.schemaOf(name);
        if (platform == Platform.BIGQUERY && !name.equals(schema)) {
            return "";
        }
        String own = company.description(name).owner();
        return grants.owner(own.isEmpty() ? company.description(schema).owner() : own);
    }

    private CatalogObject schema(String name) {
        CatalogObject schema = described(name, Kind.SCHEMA);
        return platform == Platform.BIGQUERY ? schema.with(Detail.LOCATION, Project.LOCATION) : schema;
    }

    private CatalogObject table(String name, Instant time) {
        boolean isView = !company.table(name).viewOf().isEmpty();
        List<CatalogColumn> columns = company.columns(name, Duration.between(time, span.to())).entrySet().stream()
                .map(column -> column(name, column.getKey(), column.getValue()))
                .toList();
        CatalogObject table = described(name, isView ? Kind.VIEW : Kind.TABLE)
                .with(Detail.TYPE, isView ? "VIEW" : company.value("table_type"))
                .with(
                        Detail.DEFINITION,
                        isView ? Drafter.definition(company, name).body() : null)
                .with(Detail.ROW_FILTER, company.rowFilter(name))
                .with(Detail.LOCATION, null)
                .withColumns(columns);
        return platform == Platform.DATABRICKS ? table.with(Detail.CHANGED, redefinedAt(name, time)) : table;
    }

    private Instant redefinedAt(String name, Instant time) {
        return changesOf(name).stream()
                .filter(change -> REDEFINITIONS.contains(change.draft().effect()))
                .map(change -> Instant.ofEpochMilli(change.end()))
                .filter(end -> !end.isAfter(time))
                .max(Comparator.naturalOrder())
                .orElse(createdAt(name));
    }

    private CatalogColumn column(String table, String name, String type) {
        Description description = company.description(table);
        return CatalogColumn.of(
                        name,
                        platform == Platform.DATABRICKS ? Workspace.type(type) : type,
                        name.equals(description.partition()))
                .with(Detail.COMMENT, description.comments().get(name))
                .with(Detail.MASK, company.mask(table, name));
    }
}
