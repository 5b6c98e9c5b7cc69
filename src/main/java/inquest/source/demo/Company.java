package inquest.source.demo;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import inquest.model.Platform;
import inquest.text.Resources;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a made-up company has and does. Each file under {@code resources/demo} holds a part of it, and so does each
 * incident. A name with a slash is a storage path, one in {@code temp} lasts for a script, and others are
 * {@code schema.table}.
 *
 * @param values for each {@code {{placeholder}}}, its choices, the commonest first
 * @param forms the kinds of statement, as the platform spells them
 * @param errors the ways to fail, as the platform words them
 * @param teams by the first word of a user's address
 * @param compute by id
 * @param prices by SKU
 */
record Company(
        Map<String, Table> tables,
        Map<String, Description> catalog,
        Map<String, List<String>> values,
        Map<String, Form> forms,
        Map<String, Failure> errors,
        Map<String, String> teams,
        Map<String, Compute> compute,
        Map<String, ConfigRows.Price> prices,
        List<Workload> workloads,
        List<Edit> edits,
        List<Outage> outages,
        List<Drought> droughts,
        List<Rename> renames) {

    private static final List<String> PARTS = List.of("tables", "catalog", "loads", "models", "dashboards", "people");
    private static final List<String> INCIDENTS = List.of(
            "broken-model",
            "copy-partitions",
            "cost-spike",
            "dropped-table",
            "late-table",
            "remote-model",
            "renamed-column",
            "revoked-access",
            "slow-export",
            "slow-statement",
            "still-running");
    private static final Pattern PARTITION_OR_SHARD = Pattern.compile("(\\$\\d+|_\\d{8}|_\\*)$");

    /** A table, or with {@code viewOf} a view. Its columns are names and BigQuery types, before any rename. */
    record Table(long rows, boolean sharded, List<String> viewOf, Map<String, String> columns) {}

    /** What a statement does to its target. */
    enum Effect {
        NONE,
        APPEND,
        MERGE,
        DELETE,
        REPLACE,
        DEFINE,
        ALTER,
        DROP,
        GRANT,
        REVOKE
    }

    /**
     * A native statement or job type, and the SQL that goes around a step's {@code {{body}}}.
     *
     * @param inScript how a script spells it, if not as its job does
     */
    record Form(String type, Effect effect, String sql, String inScript) {}

    /** The code is BigQuery's reason. The subject is the table or column at fault, once the failure has happened. */
    record Failure(String code, String message, String subject) {
        boolean isDenial() {
            return code.equals("accessDenied");
        }

        boolean isCancellation() {
            return code.equals("stopped");
        }
    }

    /** From some time on, a step runs changed SQL, which fails if an error is named. */
    record Edit(int minutesAgo, String step, String replace, String with, String error, String detail) {}

    /** From some time on, reading a table fails: for one user, or for all if none is named. */
    record Outage(int minutesAgo, String table, String user, String error) {}

    /** From some time on, nothing new reaches these tables: what writes them succeeds with no rows. */
    record Drought(int minutesAgo, List<String> tables) {}

    /** From some time on, a column has another name, and whatever reads it by the old one fails. */
    record Rename(int minutesAgo, String table, String from, String to) {}

    static Company on(Platform platform) {
        YAMLMapper yaml = YAMLMapper.builder()
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .build();
        Stream.of(String.class, List.class, Map.class)
                .forEach(type ->
                        yaml.configOverride(type).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
        List<Company> parts = Stream.of(
                        PARTS.stream(),
                        Stream.of(platform.id()),
                        INCIDENTS.stream().map(name -> "incidents/" + name))
                .flatMap(names -> names)
                .map(name -> read(yaml, name))
                .toList();
        return new Company(
                union(parts, Company::tables),
                union(parts, Company::catalog),
                union(parts, Company::values),
                union(parts, Company::forms),
                union(parts, Company::errors),
                union(parts, Company::teams),
                union(parts, Company::compute),
                union(parts, Company::prices),
                joined(parts, Company::workloads).stream()
                        .filter(workload -> workload.via().containsKey(platform))
                        .toList(),
                joined(parts, Company::edits),
                joined(parts, Company::outages),
                joined(parts, Company::droughts),
                joined(parts, Company::renames));
    }

    static boolean isPath(String name) {
        return name.indexOf('/') >= 0;
    }

    static boolean isTemporary(String name) {
        return name.startsWith("temp.");
    }

    /** Without its partition or date shard. */
    static String baseName(String name) {
        return PARTITION_OR_SHARD.matcher(name).replaceFirst("");
    }

    /** A schema is its own. */
    static String schemaOf(String name) {
        return name.split("\\.", 2)[0];
    }

    /** The empty name is the catalog's. */
    String fullName(String name) {
        return value("catalog") + (name.isEmpty() ? "" : "." + name);
    }

    String shortName(String fullName) {
        return fullName.substring(value("catalog").length() + 1);
    }

    Description description(String name) {
        return catalog.getOrDefault(name, Description.NONE);
    }

    /** Empty if there is none. */
    String mask(String table, String column) {
        String name = description(table).masks().get(column);
        return name == null ? "" : value(name);
    }

    /** Empty if there is none. */
    String rowFilter(String table) {
        String name = description(table).rowFilter();
        return name.isEmpty() ? "" : value(name);
    }

    Table table(String name) {
        Table table = tables.get(name);
        return table != null ? table : declared(tables, baseName(name));
    }

    /** The names and types that a table's columns had, so long before the present. */
    Map<String, String> columns(String name, Duration ago) {
        Map<String, String> newNames = renames.stream()
                .filter(rename -> rename.table().equals(name) && hasBegun(rename.minutesAgo(), ago))
                .collect(Collectors.toMap(Rename::from, Rename::to));
        Map<String, String> columns = new LinkedHashMap<>();
        table(name).columns().forEach((column, type) -> columns.put(newNames.getOrDefault(column, column), type));
        return columns;
    }

    static boolean hasBegun(int minutesAgo, Duration ago) {
        return ago.toMillis() <= minutesAgo * 60_000L;
    }

    /** Null for a user who is in none. */
    @Nullable
    String team(String user) {
        return teams.get(user.split("[-@]", 2)[0]);
    }

    Form form(String name) {
        return declared(forms, name.isEmpty() ? "select" : name);
    }

    Failure error(String name) {
        return declared(errors, name);
    }

    List<String> choices(String placeholder) {
        return declared(values, placeholder);
    }

    /** A placeholder that has no other choice. */
    String value(String placeholder) {
        return choices(placeholder).get(0);
    }

    private static <T> T declared(Map<String, T> all, String name) {
        return Objects.requireNonNull(all.get(name), () -> "The demo does not declare " + name);
    }

    private static Company read(YAMLMapper yaml, String name) {
        try {
            return yaml.readValue(Resources.text("demo/" + name + ".yaml"), Company.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("demo/" + name + ".yaml", e);
        }
    }

    private static <T> Map<String, T> union(List<Company> parts, Function<Company, Map<String, T>> section) {
        Map<String, T> all = new HashMap<>();
        parts.forEach(part -> all.putAll(section.apply(part)));
        return all;
    }

    private static <T> List<T> joined(List<Company> parts, Function<Company, List<T>> section) {
        return parts.stream().flatMap(part -> section.apply(part).stream()).toList();
    }
}
