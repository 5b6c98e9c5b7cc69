package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.MONEY;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.googlesql.RemoteNames;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** BigQuery's calls of models and functions that are billed elsewhere, and the tokens that they took. */
public final class RemoteModelViews {
    public static final String CALLS = "model-calls";
    public static final String RUNS = "model-runs";
    private static final String TOKENS = "tokens";

    static final List<SavedQuestion> QUESTIONS = List.of(
            question("remote-model-calls", "Calls and their risk", CALLS),
            question("tokens-against-rows", "Tokens against rows", RUNS),
            question("tokens-by-model", "Tokens by model", TOKENS).by("model"));

    /** How far outside a window a run or a point may start and still bear on it. */
    private static final Duration REACH = Duration.ofDays(1);

    private static final Field SENT = Field.of("time", "Time", TIME, SHOWN).computedAs("start_time");
    private static final Field TABLE =
            Field.of("table", "Table", NAME, SHOWN, DIMENSION).computedAs("target");
    private static final Field JOB = Field.of("statement_id", "Job", NAME).computedAs("id");
    private static final Field PROJECT = Field.of("project", "Project", NAME, DIMENSION);
    private static final Field LOCATION = Field.of("location", "Location", NAME);
    private static final Field USER = Field.of("user", "User", NAME, DIMENSION);
    private static final Field ROWS =
            Field.of("rows", "Rows changed", COUNT, SHOWN, SUMMED).computedAs("changed_rows");
    private static final Field COST = Field.ofTicks("cost", "Token cost", "ticks", SHOWN, SUMMED);
    private static final Field TOKEN_COUNT = Field.of("tokens", "Tokens", COUNT, SHOWN, SUMMED);
    private static final Field WHY_UNPRICED = Field.of("why_unpriced", "Why unpriced", NAME)
            .computedAs("CASE WHEN tokens IS NULL THEN 'tokens not stored' WHEN ticks IS NULL"
                    + " THEN 'no price set for ' || coalesce(model, 'an unnamed model') END");

    private RemoteModelViews() {}

    static List<View> of(Book book) {
        return List.of(calls(), runs(book), tokens(book));
    }

    public static RemoteNames remoteNames(Db db) {
        return new RemoteNames(db.rows(names()).stream()
                .collect(Collectors.toMap(row -> row.text("name").orElseThrow(), row -> row.isTrue("is_remote"))));
    }

    /** The prices that the stored tokens call for. */
    public static List<String> priceKeys(Db db) {
        return db
                .rows(Sql.of("SELECT DISTINCT coalesce(direction, 'input') || '.' || model AS key FROM tokens"))
                .stream()
                .flatMap(row -> row.text("key").stream())
                .map(key -> Prices.TOKENS + key)
                .filter(Prices::isKey)
                .toList();
    }

    /** A job's text, if it is whole. */
    public static Optional<String> textOf(Db db, String id, Instant sent) {
        return db
                .rows(Sql.of(
                        "SELECT text FROM statements WHERE start_time = ? AND id = ? AND text_state = 'full'",
                        sent,
                        id))
                .stream()
                .findFirst()
                .flatMap(job -> job.text("text"));
    }

    /** What of a window's DML could hide a remote call, each to follow "since". */
    public static List<String> blindSpots(Db db, TimeWindow window) {
        Sql within = Sql.within("start_time", window);
        Row blind = db.rows(Sql.compose(Resources.text("sql/cost/unseen-calls.sql"), names(), within, within))
                .get(0);
        List<String> spots = new ArrayList<>();
        blind.number("texts")
                .filter(count -> count > 0)
                .ifPresent(count -> spots.add("the text of " + Formats.count(count, "statement")
                        + " that may write rows is cut, missing or not understood"));
        blind.text("routine")
                .ifPresent(name -> spots.add("it is not known whether " + name
                        + blind.number("routines")
                                .filter(count -> count > 1)
                                .map(count -> " or any of " + Formats.count(count - 1, "more routine"))
                                .orElse("")
                        + " is remote (fetch or import routines)"));
        return spots;
    }

    public static View calls() {
        return View.named(CALLS, "run", Topic.QUERIES, Topic.ROUTINES)
                .from((window, zone) -> callsIn(window), "start_time")
                .key("time", "statement_id", "table", "project", "location")
                .sortedBy("-time", "-count")
                .metrics(Question.COUNT, ROWS.summed())
                .caveats((db, question) -> Stream.concat(
                                Stream.of(
                                        "Risky: inside INSERT, MERGE or UPDATE, what narrows the input of a remote model"
                                                + " may run after the call. Calls inside views are not seen."),
                                blindSpots(db, question.window()).stream().map(spot -> Formats.upperFirst(spot) + "."))
                        .toList())
                .build(
                        SENT,
                        TABLE,
                        verdict(SHOWN, DIMENSION),
                        Field.of("type", "Type", NAME, SHOWN, DIMENSION),
                        Field.of("function", "Calls", NAME, SHOWN, DIMENSION).computedAs("functions"),
                        Field.of("reason", "Because of", NAME, SHOWN, DIMENSION),
                        ROWS,
                        USER,
                        Field.of("sender", "Sender", NAME, DIMENSION),
                        JOB,
                        PROJECT,
                        LOCATION);
    }

    public static View runs(Book book) {
        return View.named(RUNS, "run", Topic.TOKENS, Topic.QUERIES)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/model-runs.sql"),
                                callsIn(around(window)),
                                pointsIn(window, book)),
                        "start_time")
                .key("time", "statement_id", "table", "project", "location")
                .sortedBy("-time", "-tokens")
                .caveats(basis(book) + " The metric names no job, so tokens go to the runs of their time. That is"
                        + " evidence, not proof, unless the match is \"billed\".")
                .build(
                        SENT,
                        TABLE,
                        TOKEN_COUNT,
                        Field.of("inserted_rows", "Inserted", COUNT, SHOWN, SUMMED),
                        Field.of("updated_rows", "Updated", COUNT, SHOWN, SUMMED),
                        Field.of("deleted_rows", "Deleted", COUNT, SHOWN, SUMMED),
                        COST,
                        Field.of("match", "Match", NAME, SHOWN, DIMENSION)
                                .oneOf(
                                        "billed",
                                        "by time",
                                        "amid other use",
                                        "overlapping runs",
                                        "billed less",
                                        "no tokens"),
                        verdict(DIMENSION),
                        Field.of("tokens_per_row", "Tokens a row", COUNT)
                                .computedAs("tokens // nullif(changed_rows, 0)"),
                        Field.of("rows", "Rows changed", COUNT, SUMMED).computedAs("changed_rows"),
                        Field.of("background", "Other use", COUNT),
                        Field.of("billed_cost", "In the billing export", MONEY).computedAs("billed"),
                        Field.of("billed_currency", "Its currency", NAME),
                        Field.of("model", "Model", NAME, DIMENSION),
                        Field.of("function", "Calls", NAME, DIMENSION).computedAs("functions"),
                        WHY_UNPRICED,
                        USER,
                        JOB,
                        PROJECT,
                        LOCATION);
    }

    private static View tokens(Book book) {
        return View.named(TOKENS, "period", Topic.TOKENS)
                .from((window, zone) -> pointsIn(window, book), "time")
                .key("time", "end_time", "model", "project")
                .sortedBy("-time", "-tokens")
                .metrics(TOKEN_COUNT.summed(), COST.summed())
                .caveats(basis(book) + " It is all use of Vertex AI's models in these projects, not only BigQuery's.")
                .build(
                        Field.of("time", "Time", TIME, SHOWN),
                        Field.of("model", "Model", NAME, SHOWN, DIMENSION),
                        TOKEN_COUNT,
                        Field.of("input", "Input", COUNT, SHOWN, SUMMED),
                        Field.of("output", "Output", COUNT, SHOWN, SUMMED),
                        COST,
                        Field.of("end_time", "Until", TIME),
                        WHY_UNPRICED,
                        PROJECT);
    }

    private static Field verdict(Field.Trait... traits) {
        return Field.of("verdict", "Shape", NAME, traits).oneOf("risky", "risky in DML", "unknown", "safe");
    }

    private static String basis(Book book) {
        return "Tokens at " + book.prices().inSentence() + ", never added to the estimate.";
    }

    private static SavedQuestion question(String name, String title, String view) {
        return SavedQuestion.of(name, title, SavedQuestion.Section.REMOTE_MODELS, view, Platform.BIGQUERY);
    }

    private static Sql names() {
        return Sql.of(Resources.text("sql/cost/remote-names.sql"));
    }

    private static Sql callsIn(TimeWindow window) {
        Sql within = Sql.within("start_time", window);
        return Sql.compose(Resources.text("sql/cost/model-calls.sql"), names(), within, within);
    }

    private static Sql pointsIn(TimeWindow window, Book book) {
        return Sql.compose(
                Resources.text("sql/cost/token-points.sql"), Sql.within("time", around(window)), rates(book.prices()));
    }

    static TimeWindow around(TimeWindow window) {
        return window.widened(REACH, REACH);
    }

    /** The ticks that a token of each priced model costs. */
    private static String rates(Prices prices) {
        BinaryOperator<String> each = (direction, model) -> prices.net(Prices.TOKENS + direction + "." + model)
                .map(price -> Ticks.each(price, 1_000_000))
                .orElse("NULL::HUGEINT");
        return prices.all().keySet().stream()
                .filter(key -> key.startsWith(Prices.TOKENS))
                .map(key -> key.split("\\.", 3)[2])
                .distinct()
                .map(model -> "(" + Sql.literal(model) + ", " + each.apply("input", model) + ", "
                        + each.apply("output", model) + ")")
                .collect(Collectors.joining(", ", "(VALUES ", ") AS rates(model, input_each, output_each)"));
    }
}
