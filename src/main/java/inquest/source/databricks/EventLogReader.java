package inquest.source.databricks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import inquest.source.live.Subject;
import inquest.text.DottedNames;
import inquest.text.Formats;
import inquest.text.Preview;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one pipeline's event log in the first way that works: from the table that it is published to, through
 * {@code event_log()}, or from the API. The first two need a warehouse, and hold events that the API may leave out.
 */
final class EventLogReader implements FeedReader {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int MOST_ROWS = 100_000;
    private static final String ONLY_OWNER = "Only the pipeline's owner may call event_log()";

    /** A whole row as JSON reads the same whether origin, error and details are structs or text. */
    private static final String SELECT = """
            SELECT to_json(struct(id, origin, message, level, error, details, event_type)), \
            CAST(unix_micros(`timestamp`) AS STRING) FROM\s""";

    private final WorkspaceApi api;
    private final Function<String, SystemTable> tableOf;
    private final Function<Work, Optional<String>> currentUser;
    private final Subject pipeline;
    private final Optional<String> chosenTable;
    private final List<String> remarks = new ArrayList<>();
    private long events;

    /** With a {@code chosenTable}, no other way is tried. */
    EventLogReader(
            WorkspaceApi api,
            Function<String, SystemTable> tableOf,
            Function<Work, Optional<String>> currentUser,
            Subject pipeline,
            Optional<String> chosenTable) {
        this.api = api;
        this.tableOf = tableOf;
        this.currentUser = currentUser;
        this.pipeline = pipeline.checked();
        this.chosenTable = chosenTable.map(DottedNames::bare);
        if (this.chosenTable.filter(name -> !name.matches("[^.]+(\\.[^.]+){2}")).isPresent()) {
            throw InquestException.input(
                    "\"" + chosenTable.orElseThrow() + "\" is not a table's full name. Write catalog.schema.table.");
        }
    }

    @Override
    public Feed feed() {
        return PipelineFeeds.EVENTS;
    }

    @Override
    public String scope() {
        return pipeline.title();
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return asked.before(now.plus(Duration.ofHours(1)));
    }

    @Override
    public List<String> probe(Work work) {
        return List.of();
    }

    @Override
    public List<String> remarks() {
        return remarks;
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        if (chosenTable.isPresent()) {
            readTable(chosenTable.get(), window, sink, work);
            return;
        }
        JsonNode described = describe(work);
        Optional<String> owner =
                Optional.ofNullable(described.path("run_as_user_name").textValue());
        if (publishedTable(described.path("spec"))
                .filter(table -> attempt(() -> readTable(table, window, sink, work)))
                .isPresent()) {
            return;
        }
        // A call that is sure to be refused is not worth starting a warehouse for.
        if (owner.isPresent()
                && !owner.get().equalsIgnoreCase(currentUser.apply(work).orElse(owner.get()))) {
            remarks.add(ONLY_OWNER + ", and that is " + owner.get() + ".");
        } else if (attempt(() -> readFunction(window, sink, work))) {
            return;
        }
        readApi(window, sink, work);
    }

    private JsonNode describe(Work work) {
        try {
            return api.get(PipelineListReader.PATH + "/" + pipeline.id(), Map.of(), work);
        } catch (WorkspaceApi.Refusal e) {
            throw refused(e);
        }
    }

    /** Its catalog and schema are the pipeline's unless it names others. */
    private static Optional<String> publishedTable(JsonNode spec) {
        JsonNode log = spec.path("event_log");
        List<String> parts = List.of(
                log.path("catalog").asText(spec.path("catalog").asText("")),
                log.path("schema")
                        .asText(spec.path("schema").asText(spec.path("target").asText(""))),
                log.path("name").asText(""));
        return parts.contains("") ? Optional.empty() : Optional.of(String.join(".", parts));
    }

    private boolean attempt(Runnable way) {
        try {
            way.run();
            return true;
        } catch (InquestException e) {
            if (e.kind() == InquestException.Kind.CANCELLED || e.kind() == InquestException.Kind.LOCAL) {
                throw e;
            }
            if (!remarks.contains(e.getMessage())) {
                remarks.add(e.getMessage());
            }
            return false;
        }
    }

    /** A view may join the logs of several pipelines. */
    private void readTable(String name, TimeWindow window, RowSink sink, Work work) {
        RemoteSql rows = RemoteSql.of(
                InformationSchema.quoted(name) + " WHERE instr(to_json(struct(origin)), ?) > 0 AND ",
                List.of(pipeline.id()));
        query(name, rows, "Ask its owner for SELECT on it", window, sink, work);
    }

    /** The id has been checked, and holds nothing that could end the literal. */
    private void readFunction(TimeWindow window, RowSink sink, Work work) {
        query("event_log()", RemoteSql.of("event_log('" + pipeline.id() + "') WHERE "), ONLY_OWNER, window, sink, work);
    }

    private void query(String name, RemoteSql rows, String remedy, TimeWindow window, RowSink sink, Work work) {
        RemoteSql sql = RemoteSql.of(SELECT)
                .then(rows)
                .then(
                        "`timestamp` >= %1$s AND `timestamp` < %1$s ORDER BY `timestamp` DESC LIMIT %2$s"
                                .formatted(RemoteSql.TIME, MOST_ROWS),
                        window.from(),
                        window.to());
        events = 0;
        tableOf.apply(name).query(sql, work, values -> add(recordOf(values), sink, work), failure -> {
            boolean isDenial = SystemTable.isDenial(failure)
                    || SystemTable.reasonOf(failure).contains("PERMISSION_DENIED");
            return new InquestException(
                    isDenial ? InquestException.Kind.PERMISSION : InquestException.Kind.REMOTE,
                    isDenial
                            ? "You may not read " + name + ". " + remedy + "."
                            : "Cannot read " + name + ": " + Preview.shorten(SystemTable.reasonOf(failure), 300));
        });
        remarks.add("Read from " + name + ".");
        if (events >= MOST_ROWS) {
            remarks.add(EventPages.cutShort(MOST_ROWS, "event"));
        }
    }

    private static ObjectNode recordOf(@Nullable String[] values) {
        try {
            return ((ObjectNode) MAPPER.readTree(values[0])).put("timestamp", values[1]);
        } catch (JsonProcessingException e) {
            throw new InquestException(
                    InquestException.Kind.REMOTE, "The warehouse gave an event that is not JSON.", e);
        }
    }

    /** A page token carries the filter on, and is refused beside one. */
    private void readApi(TimeWindow window, RowSink sink, Work work) {
        String path = PipelineListReader.PATH + "/" + pipeline.id() + "/events";
        String filter = "timestamp >= '" + window.from().truncatedTo(ChronoUnit.MILLIS) + "' AND timestamp <= '"
                + window.to().truncatedTo(ChronoUnit.MILLIS) + "'";
        events = 0;
        try {
            boolean isAll = EventPages.read(
                    token -> api.get(
                            path,
                            token.isEmpty()
                                    ? Map.of("max_results", 250, "filter", filter)
                                    : Map.of("max_results", 250, "page_token", token),
                            work),
                    event -> add(event, sink, work));
            remarks.add(
                    "Read from the API, which may leave out the METRICS events that count a streaming flow's rows.");
            if (!isAll) {
                remarks.add(EventPages.cutShort(events, "event"));
            }
        } catch (WorkspaceApi.Refusal e) {
            throw refused(e);
        }
    }

    private void add(ObjectNode event, RowSink sink, Work work) {
        sink.add(0, event.put("pipeline_id", pipeline.id()));
        if (++events % 250 == 0) {
            work.progress("Reading " + pipeline.title() + ": " + Formats.count(events, "event"), Work.UNKNOWN);
        }
    }

    private InquestException refused(WorkspaceApi.Refusal refusal) {
        return new InquestException(
                refusal.kind(),
                "Cannot read the event log of " + pipeline.title() + ". "
                        + (refusal.kind() == InquestException.Kind.PERMISSION
                                ? ONLY_OWNER + ". Ask for " + feed().grant() + ", and name that table. "
                                : "It may be deleted, or in another workspace. ")
                        + refusal.getMessage());
    }
}
