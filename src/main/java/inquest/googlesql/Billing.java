package inquest.googlesql;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the calls of a function are charged for outside BigQuery. */
enum Billing {
    /** By the token, for a model of Vertex AI that embeds. */
    EMBEDDING,
    /** By the token, for one that generates. */
    GENERATION,
    /** By some other service. */
    SERVICE,
    /** Only if the function, or the model that it is given, is a remote one. */
    IF_REMOTE;

    private static final Map<Billing, String> BUILT_IN = Map.of(
            EMBEDDING, "ml.generate_embedding ai.generate_embedding ai.embed ai.similarity ai.search",
            GENERATION,
                    "ml.generate_text ai.generate_text ai.generate_table ai.generate ai.generate_bool ai.generate_int"
                            + " ai.generate_double ai.if ai.classify ai.score ai.agg",
            SERVICE, "ml.translate ml.understand_text ml.annotate_image ml.transcribe ml.process_document",
            IF_REMOTE, "ml.predict");

    private static final Map<String, Billing> BY_NAME = BUILT_IN.entrySet().stream()
            .flatMap(kind -> Stream.of(kind.getValue().split(" ", -1)).map(name -> Map.entry(name, kind.getKey())))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** What comes before the dot in BigQuery's own functions. */
    private static final Set<String> FAMILIES =
            Set.of("ml", "ai", "net", "hll_count", "kll_quantiles", "keys", "aead", "obj", "bq", "vector_index");

    /** For a name as {@link #nameOf} gives it. Empty if it is never charged for. */
    static Optional<Billing> of(String name) {
        int dot = name.indexOf('.');
        Billing builtIn = BY_NAME.get(Names.key(name));
        if (builtIn != null || dot < 0) {
            return Optional.ofNullable(builtIn);
        }
        // A routine in a dataset of such a name is told from BigQuery's own only by its project.
        boolean isOwn = name.indexOf('.', dot + 1) < 0 && FAMILIES.contains(Names.key(name.substring(0, dot)));
        return isOwn ? Optional.empty() : Optional.of(IF_REMOTE);
    }

    static boolean isBuiltIn(String name) {
        return BY_NAME.containsKey(Names.key(name));
    }

    /** Without backticks and SAFE, and in capitals if it is BigQuery's own. */
    static String nameOf(String written) {
        String plain = written.replace("`", "");
        String name = plain.regionMatches(true, 0, "safe.", 0, 5) ? plain.substring(5) : plain;
        return isBuiltIn(name) ? name.toUpperCase(Locale.ROOT) : name;
    }
}
