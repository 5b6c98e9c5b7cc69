package inquest.source.bigquery;

import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.Topic;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A BigQuery connection. Constructing one checks every name, and throws an {@link InquestException} for a bad one.
 *
 * @param projects the projects whose jobs are read, each in every one of {@code regions}
 * @param billingProject where Inquest's own queries run and are paid for
 */
public record BigQuerySettings(
        List<String> projects,
        List<String> regions,
        String billingProject,
        SignIn signIn,
        AuditSource audit,
        Optional<BillingTable> billingExport) {
    private static final String PROJECTS = "projects";
    private static final String REGIONS = "regions";
    private static final String BILLING_PROJECT = "billing-project";
    private static final String KEY_FILE = "key-file";
    private static final String IMPERSONATE = "impersonate";
    private static final String AUDIT = "audit";
    private static final String BILLING_EXPORT = "billing-export";

    public BigQuerySettings {
        projects = projects.stream().map(Names::project).distinct().toList();
        regions = regions.stream().map(Names::region).distinct().toList();
        if (projects.isEmpty() || regions.isEmpty()) {
            throw InquestException.input("A BigQuery connection needs at least one project and one region.");
        }
        billingProject = Names.project(billingProject);
    }

    public BigQuerySettings(
            List<String> projects, List<String> regions, String billingProject, SignIn signIn, AuditSource audit) {
        this(projects, regions, billingProject, signIn, audit, Optional.empty());
    }

    public static BigQuerySettings of(SourceSpec spec) {
        List<String> projects = split(spec.option(PROJECTS).orElse(""));
        return new BigQuerySettings(
                projects,
                split(spec.option(REGIONS).orElse("")),
                spec.option(BILLING_PROJECT).orElse(projects.isEmpty() ? "" : projects.get(0)),
                new SignIn(spec.option(KEY_FILE).map(Path::of), spec.option(IMPERSONATE)),
                spec.option(AUDIT).map(AuditSource::parse).orElse(AuditSource.LOGGING),
                spec.option(BILLING_EXPORT).map(BillingTable::parse));
    }

    /** The names in a list as people type it, with commas or spaces between them. */
    public static List<String> split(String names) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(names)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The scopes that a fetch records coverage of a topic for. */
    public Set<String> scopes(Topic topic) {
        return switch (topic) {
            case AUDIT -> auditScopes();
            case BILLED ->
                billingExport.map(table -> Set.of(table.scope(projects))).orElse(Set.of());
            case TOKENS -> Set.copyOf(projects);
            case RESERVATIONS -> Set.copyOf(regions);
            default ->
                projects.stream()
                        .flatMap(project -> regions.stream().map(region -> RegionalJobs.scope(project, region)))
                        .collect(Collectors.toSet());
        };
    }

    /** Whether a fetch still reads where a scope's rows came from. A billing export's scope changes with the projects. */
    public boolean stillReads(Topic topic, String scope) {
        return topic == Topic.BILLED
                ? billingExport
                        .filter(table -> scope.endsWith(" in " + table.text()))
                        .isPresent()
                : scopes(topic).contains(scope);
    }

    private Set<String> auditScopes() {
        if (audit instanceof AuditSource.Sink dataset) {
            return Set.of(SinkReader.scope(projects, dataset));
        }
        return audit instanceof AuditSource.None ? Set.of() : Set.copyOf(projects);
    }

    public SourceSpec toSpec(String name) {
        Map<String, String> options = new HashMap<>();
        options.put(PROJECTS, String.join(",", projects));
        options.put(REGIONS, String.join(",", regions));
        options.put(BILLING_PROJECT, billingProject);
        options.put(AUDIT, audit.text());
        billingExport.ifPresent(table -> options.put(BILLING_EXPORT, table.text()));
        signIn.keyFile().ifPresent(file -> options.put(KEY_FILE, file.toString()));
        signIn.serviceAccount().ifPresent(account -> options.put(IMPERSONATE, account));
        return new SourceSpec(name, SourceSpec.Kind.BIGQUERY, options);
    }
}
