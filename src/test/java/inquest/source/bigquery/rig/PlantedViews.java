package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Views of INFORMATION_SCHEMA whose columns and rows a test gives. A test can deny one by its name. */
final class PlantedViews {
    private static final Pattern NAME = Pattern.compile("`([^`]+)`\\.`([^`]+)`\\.INFORMATION_SCHEMA\\.(\\w+)");

    private final Cloud cloud;
    private final Map<String, ZetaSql.Table> views = new ConcurrentHashMap<>();
    private final Map<String, String> failures = new ConcurrentHashMap<>();

    PlantedViews(Cloud cloud) {
        this.cloud = cloud;
    }

    void put(String project, String qualifier, String view, String columns, List<? extends JsonNode> rows) {
        views.put(key(project, qualifier, view), new ZetaSql.Table(columns, List.copyOf(rows)));
    }

    void fail(String project, String qualifier, String view, String message) {
        failures.put(key(project, qualifier, view), message);
    }

    /** Replaces the names of planted views by aliases, which it adds to {@code tables}. */
    String resolve(String sql, String location, Map<String, ZetaSql.Table> tables) {
        return NAME.matcher(sql).replaceAll(name -> {
            String project = name.group(1);
            String qualifier = name.group(2);
            String key = key(project, qualifier, name.group(3));
            if (failures.containsKey(key)) {
                throw new ApiError(400, "invalidQuery", failures.get(key));
            }
            if (!views.containsKey(key)) {
                return Matcher.quoteReplacement(name.group());
            }
            boolean isRegion = qualifier.startsWith("region-");
            String scope = isRegion ? project : project + "." + qualifier;
            if (!location.equalsIgnoreCase(isRegion ? qualifier.substring(7) : cloud.datasetLocations.get(scope))) {
                throw ApiError.notFound("Table " + key + " was not found in location " + location);
            }
            cloud.require(name.group(3), scope);
            String alias = "table_" + tables.size();
            tables.put(alias, views.get(key));
            return alias;
        });
    }

    private static String key(String project, String qualifier, String view) {
        return project + "." + qualifier.toLowerCase(Locale.ROOT) + ".INFORMATION_SCHEMA." + view;
    }
}
