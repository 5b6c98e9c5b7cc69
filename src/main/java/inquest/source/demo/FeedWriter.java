package inquest.source.demo;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.source.Feed;
import java.util.function.Consumer;

/** Describes statements as one native feed would. It is given them oldest first. */
interface FeedWriter {
    Feed feed();

    /** Gives {@code rows} what the feed holds of this statement, which may be nothing. */
    default void write(Execution execution, Consumer<JsonNode> rows) {}

    /** After the last statement, gives the rows that sum statements up or do not come from them. */
    default void finish(Consumer<JsonNode> rows) {}

    /** A feed whose rows are all known without the statements. */
    static FeedWriter of(Feed feed, Consumer<Consumer<JsonNode>> all) {
        return new FeedWriter() {
            @Override
            public Feed feed() {
                return feed;
            }

            @Override
            public void finish(Consumer<JsonNode> rows) {
                all.accept(rows);
            }
        };
    }
}
