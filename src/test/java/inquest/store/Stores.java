package inquest.store;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Builds stores for tests from native JSON records. */
public final class Stores {
    private Stores() {}

    public static Store open(Path folder) {
        return new Home(folder).open("test");
    }

    /** Records may use single quotes for double ones. */
    public static List<Loader.Loaded> load(Store store, Feed feed, String... records) {
        try (Staged staged = Staged.collect(store, feed, Work.silent(), sink -> {
            for (int i = 0; i < records.length; i++) {
                sink.add(i + 1, json(records[i]));
            }
        })) {
            return store.write(Work.silent(), db -> Loader.load(db, staged));
        }
    }

    public static JsonNode json(String record) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .readTree(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Row> rows(Store store, String sql) {
        return store.read(Work.silent(), db -> db.rows(Sql.of(sql)));
    }

    /** Every stored value of a topic, in a form that is equal for equal stores. */
    public static List<Row> dump(Store store, Topic topic) {
        // The driver's structs are never equal.
        String structs = topic == Topic.PIPELINE_EVENTS ? ", expectations::VARCHAR AS expectations" : "";
        return rows(
                store,
                "SELECT * REPLACE (borrowed::VARCHAR AS borrowed" + structs + ") FROM " + topic.table()
                        + " ORDER BY ALL");
    }
}
