package inquest.triage;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import inquest.model.InquestException;
import inquest.model.Platform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reads files of triage rows, and names the file, the row and the cause of any mistake. */
final class TriageReader {
    private static final int FORMAT = 1;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{[^}]*}");

    private final YAMLMapper yaml = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private final Set<String> ids = new HashSet<>();

    List<Symptom> read(String file, String text) {
        JsonNode root;
        try {
            root = yaml.readTree(text);
        } catch (JsonProcessingException e) {
            throw InquestException.input(
                    file + ", line " + e.getLocation().getLineNr() + ": " + e.getOriginalMessage());
        }
        if (root.path("format").intValue() != FORMAT) {
            throw InquestException.input(file + ": this version of Inquest reads only \"format: " + FORMAT + "\".");
        }
        return new Fields(root, file).allowing("format", "rows").each("rows", "row", this::row);
    }

    private Symptom row(Fields row) {
        row.allowing(
                "id", "platforms", "symptom", "keywords", "errors", "open", "why", "skip", "moves", "copy", "buttons");
        String id = row.text("id");
        row.check(ids.add(id), "an earlier row has this id");
        Set<Platform> platforms = Set.copyOf(row.someTexts("platforms").stream()
                .map(name -> row.oneOf(name, Platform.class))
                .toList());
        List<Evidence> buttons = row.each("buttons", "button", button -> button(button, platforms(button, platforms)));
        for (Platform platform : platforms) {
            row.check(
                    buttons.stream().anyMatch(button -> button.platforms().contains(platform)),
                    "it has no button for " + platform.id());
        }
        return new Symptom(
                id,
                platforms,
                row.text("symptom"),
                row.someTexts("keywords"),
                row.texts("errors"),
                row.text("open"),
                row.text("why"),
                row.text("skip"),
                row.someTexts("moves"),
                row.each("copy", "snippet", snippet -> snippet(snippet, platforms(snippet, platforms))),
                buttons);
    }

    /** A snippet or a button serves all of its row's platforms unless it names one. */
    private static Set<Platform> platforms(Fields part, Set<Platform> ofRow) {
        if (!part.has("platform")) {
            return ofRow;
        }
        Platform platform = part.oneOf(part.text("platform"), Platform.class);
        part.check(ofRow.contains(platform), platform.id() + " is not among the row's platforms");
        return Set.of(platform);
    }

    private static Symptom.Snippet snippet(Fields snippet, Set<Platform> platforms) {
        snippet.allowing("label", "platform", "text");
        return new Symptom.Snippet(snippet.text("label"), platforms, snippet.text("text"));
    }

    private static Evidence button(Fields button, Set<Platform> platforms) {
        String label = button.text("label");
        if (button.has("page")) {
            button.allowing("label", "platform", "page");
            button.check(platforms.size() == 1, "a page needs a platform");
            Platform platform = platforms.iterator().next();
            String path = template(button, "page", platform == Platform.BIGQUERY ? Evidence.PROJECT : "");
            button.check(
                    path.replace(Evidence.PROJECT, "").matches("\\w([\\w/?&=;.~-]|%\\p{XDigit}{2})*"),
                    "a page is an encoded path under the console's address");
            return new Evidence.Page(label, platform, path);
        }
        if (button.has("table")) {
            button.allowing("label", "platform", "table");
            return new Evidence.TablePage(label, platforms, button.oneOf(button.text("table"), Evidence.Part.class));
        }
        if (button.has("question")) {
            button.allowing("label", "platform", "question");
            return new Evidence.Saved(label, platforms, button.text("question"));
        }
        if (button.has("lineage")) {
            button.allowing("label", "platform", "lineage");
            return new Evidence.Lineage(
                    label, platforms, button.oneOf(button.text("lineage"), Evidence.Direction.class));
        }
        button.allowing("label", "platform", "tab", "filter", "sort", "by");
        button.check(button.has("tab"), "it needs a tab, a lineage direction, a part of a table's page or a page");
        Evidence.Tab tab = button.oneOf(button.text("tab"), Evidence.Tab.class);
        if (tab == Evidence.Tab.COVERAGE) {
            button.allowing("label", "platform", "tab");
        }
        return new Evidence.Place(
                label,
                platforms,
                tab,
                button.has("filter") ? template(button, "filter", Evidence.TABLE) : "",
                button.has("sort") ? button.text("sort") : "",
                button.texts("by"));
    }

    private static String template(Fields button, String key, String allowed) {
        String template = button.text(key);
        PLACEHOLDER
                .matcher(template)
                .results()
                .forEach(found -> button.check(found.group().equals(allowed), "nothing fills in " + found.group()));
        return template;
    }

    /** A YAML mapping, and the words that say where it is. */
    private record Fields(JsonNode node, String place) {
        void check(boolean holds, String otherwise) {
            if (!holds) {
                throw mistake(otherwise);
            }
        }

        Fields allowing(String... keys) {
            check(node.isObject(), "it must be a mapping of keys to values");
            node.fieldNames()
                    .forEachRemaining(key -> check(
                            List.of(keys).contains(key), "\"" + key + "\" is not one of " + String.join(", ", keys)));
            return this;
        }

        boolean has(String key) {
            return node.has(key);
        }

        String text(String key) {
            check(has(key), key + " is missing");
            return textOf(key, node.path(key));
        }

        List<String> texts(String key) {
            return list(key).stream().map(value -> textOf(key, value)).toList();
        }

        List<String> someTexts(String key) {
            check(!list(key).isEmpty(), key + " needs at least one entry");
            return texts(key);
        }

        <T> List<T> each(String key, String noun, Function<Fields, T> reader) {
            List<T> all = new ArrayList<>();
            for (JsonNode item : list(key)) {
                String id = item.has("id") ? " (" + item.path("id").asText() + ")" : "";
                all.add(reader.apply(new Fields(item, place + ", " + noun + " " + (all.size() + 1) + id)));
            }
            return List.copyOf(all);
        }

        <E extends Enum<E>> E oneOf(String name, Class<E> type) {
            List<String> names = Stream.of(type.getEnumConstants())
                    .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                    .toList();
            check(names.contains(name), "\"" + name + "\" is not one of " + String.join(", ", names));
            return type.getEnumConstants()[names.indexOf(name)];
        }

        private List<JsonNode> list(String key) {
            check(!has(key) || node.path(key).isArray(), key + " must be a list");
            return StreamSupport.stream(node.path(key).spliterator(), false).toList();
        }

        private String textOf(String key, JsonNode value) {
            check(value.isTextual() && !value.asText().isBlank(), key + " takes text, in quotes if need be");
            return value.asText().strip();
        }

        private InquestException mistake(String cause) {
            return InquestException.input(place + ": " + cause + ".");
        }
    }
}
