package inquest.source.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.text.Formats;
import java.util.function.Consumer;
import java.util.function.Function;

/** The pages of an API that lists events, newest first. */
final class EventPages {
    static final int MOST_EVENTS = 10_000;

    /** However few events a page holds, the listing ends. */
    private static final int MOST_PAGES = 200;

    private EventPages() {}

    /**
     * Gives {@code each} the newest events, and returns whether that was all of them.
     *
     * @param page the reply for a page token, which is empty at first
     */
    static boolean read(Function<String, JsonNode> page, Consumer<ObjectNode> each) {
        String token = "";
        for (int events = 0, pages = 0; events < MOST_EVENTS && pages < MOST_PAGES; pages++) {
            JsonNode reply = page.apply(token);
            for (JsonNode event : reply.path("events")) {
                if (event instanceof ObjectNode record) {
                    each.accept(record);
                    events++;
                }
            }
            token = reply.path("next_page_token").asText("");
            if (token.isEmpty()) {
                return !reply.hasNonNull("next_page");
            }
        }
        return false;
    }

    static String cutShort(long read, String noun) {
        return "Only the newest " + Formats.count(read, noun) + " were read. Ask about a shorter time for the rest.";
    }
}
