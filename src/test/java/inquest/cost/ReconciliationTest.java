package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.question.Field;
import inquest.question.Overview;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Home;
import inquest.store.Store;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Properties of random histories of both platforms, whose total is worked out here without the product. */
final class ReconciliationTest extends WithCost {
    private static final Instant START = Instant.parse("2026-03-27T00:00:00Z");
    private static final Instant PRICE_CHANGE = START.plusSeconds(40 * 3600);

    /** Each part is given to 18 decimals. */
    private static final Offset<BigDecimal> LAST_DECIMALS = Offset.offset(new BigDecimal("1e-15"));

    private final List<List<ObjectNode>> feeds = new ArrayList<>();
    private BigDecimal expected = BigDecimal.ZERO;
    private long unpriced;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyBreakdownAddsUpToTheTotal(long seed) {
        Random random = new Random(seed);
        generate(random);
        feeds.forEach(records -> load(records.stream()));
        ZoneId zone =
                ZoneId.of(List.of("UTC", "Europe/Berlin", "Asia/Kathmandu").get((int) seed - 1));
        try (Store store = new Home(folder.resolve("home")).open("files")) {
            store.read(Work.silent(), db -> {
                View view = CostView.of(Book.read(db, Prices.LIST));
                List<String> dimensions = Stream.concat(
                                view.with(Field.Trait.DIMENSION).stream().map(Field::name),
                                Stream.of("minute", "hour", "day", "basis", "tag:team", "tag:absent"))
                        .toList();
                for (String dimension : dimensions) {
                    Question question = Question.of(view, TimeWindow.ALL, "").inZone(zone);
                    checkParts(db, question.groupedBy(List.of(dimension)));
                    checkParts(
                            db,
                            question.groupedBy(List.of(dimension, pick(random, dimensions.toArray(String[]::new)))));
                }
                return true;
            });
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {4, 5, 6})
    void theOrderAndOverlapOfImportsChangeNothing(long seed) {
        Random random = new Random(seed);
        generate(random);
        feeds.forEach(records -> load(records.stream(), "--source=whole"));
        List<List<ObjectNode>> pieces = new ArrayList<>();
        for (List<ObjectNode> records : feeds) {
            Collections.shuffle(records, random);
            int cut = 1 + random.nextInt(records.size() - 1);
            pieces.add(records.subList(0, cut + random.nextInt(records.size() - cut)));
            pieces.add(records.subList(cut, records.size()));
            pieces.add(records.subList(random.nextInt(cut), cut));
        }
        Collections.shuffle(pieces, random);
        pieces.forEach(records -> load(records.stream(), "--source=pieces"));

        assertThat(run("--source=pieces", "show", "cost").out())
                .isEqualTo(run("--source=whole", "show", "cost").out());
        assertThat(new BigDecimal(cells("cost", "--source=pieces", "show", "cost", "--by=currency")
                        .get(0)))
                .isCloseTo(expected, LAST_DECIMALS);
    }

    private void checkParts(Db db, Question question) {
        String name = question.groupBy().toString();
        List<Row> groups = db.rows(Selection.of(question).sql());
        assertThat(groups.stream()
                        .flatMap(row -> row.text("cost").stream())
                        .map(BigDecimal::new)
                        .reduce(BigDecimal::add)
                        .orElseThrow())
                .as(name)
                .isCloseTo(expected, LAST_DECIMALS);
        assertThat(groups.stream()
                        .mapToLong(row -> row.number("unpriced").orElseThrow())
                        .sum())
                .as(name)
                .isEqualTo(unpriced);
        Totals totals = Totals.of(db, question).get(0);
        assertThat(totals.cost().orElseThrow()).as(name).isCloseTo(expected, LAST_DECIMALS);
        assertThat(totals.unpricedRows()).as(name).isEqualTo(unpriced);
        if (question.groupBy().size() == 1) {
            assertThat(Overview.of(db, question).histogram().orElseThrow().bars().stream()
                            .flatMap(bar -> bar.values().stream())
                            .mapToDouble(Double::doubleValue)
                            .sum())
                    .as("the chart " + name)
                    .isCloseTo(expected.doubleValue(), Offset.offset(1e-6));
            Row first = groups.get(0);
            assertThat(Totals.of(db, question.inside(first)).get(0).cost().orElseThrow())
                    .as("the rows of the first group " + name)
                    .isCloseTo((BigDecimal) first.get("cost"), LAST_DECIMALS);
        }
    }

    private void generate(Random random) {
        feeds.add(jobs(random));
        feeds.add(usages(random));
        feeds.add(new ArrayList<>(List.of(
                price("0.15", ""),
                price("0.15", "'price_end_time': '" + PRICE_CHANGE + "'"),
                price("0.22", "'price_start_time': '" + PRICE_CHANGE + "'"),
                price("7", "'cloud': 'GCP'"),
                price("8", "'currency_code': 'EUR'"))));
        feeds.add(IntStream.range(0, 8)
                .mapToObj(i -> record(
                        "'workspace_id': '%d', 'job_id': '%d', 'name': 'name %d', 'change_time': '2026-01-0%3$d'"
                                .formatted(i % 2, i % 3, i + 1),
                        ""))
                .collect(Collectors.toCollection(ArrayList::new)));
    }

    private List<ObjectNode> jobs(Random random) {
        List<ObjectNode> jobs = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            boolean onSlots = random.nextInt(3) == 0;
            int statements = random.nextInt(4) == 0 ? 3 : 1;
            ObjectNode script = randomJob(random, "s" + i).put("statement_type", "SCRIPT");
            long scriptBytes = 0;
            long scriptSlots = 0;
            for (int part = 0; part < statements; part++) {
                long bytes = 1 + random.nextLong(TIB);
                long slots = random.nextLong(9 * HOUR);
                ObjectNode job = randomJob(random, "j" + i + "-" + part)
                        .put("total_bytes_billed", bytes)
                        .put("total_slot_ms", slots);
                if (statements > 1) {
                    job.put("parent_job_id", "s" + i);
                }
                if (onSlots) {
                    job.put("reservation_id", "a:US.r").put("edition", "ENTERPRISE");
                }
                if (statements == 1 && !onSlots && random.nextInt(5) == 0) {
                    job.putNull("total_bytes_billed");
                    unpriced++;
                } else {
                    expected = expected.add(onSlots ? share("0.06", slots, HOUR) : share("6.25", bytes, TIB));
                }
                jobs.add(job);
                if (random.nextInt(4) == 0) {
                    jobs.add(job.deepCopy()
                            .put("state", "RUNNING")
                            .put("total_slot_ms", 1)
                            .put("total_bytes_billed", 1));
                }
                scriptBytes += bytes;
                scriptSlots += slots;
            }
            if (statements > 1) {
                jobs.add(script.put("total_bytes_billed", scriptBytes).put("total_slot_ms", scriptSlots));
            }
        }
        return jobs;
    }

    private static ObjectNode randomJob(Random random, String id) {
        return job(id, pick(random, "", "'labels': [{'key': 'team', 'value': 'a'}, {'key': 'env', 'value': 'b'}]"))
                .put("creation_time", START.plusSeconds(random.nextInt(300_000)).toString())
                .put("user_email", pick(random, "ana", "bo", null))
                .put("query", "SELECT " + pick(random, "a", "b", "c"));
    }

    private List<ObjectNode> usages(Random random) {
        List<ObjectNode> records = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            Instant start = START.plusSeconds(3600L * random.nextInt(80));
            BigDecimal quantity = BigDecimal.valueOf(random.nextLong(90_000_000_000L), 9);
            String owner = pick(random, "'job_id': '1', 'job_run_id': '5'", "'job_id': '2'", "'warehouse_id': 'w'", "");
            ObjectNode record = usage(
                            "u" + i,
                            start.toString(),
                            "'usage_metadata': {" + owner + "}" + pick(random, "", ", 'custom_tags': {'team': 'a'}"))
                    .put("workspace_id", pick(random, "0", "1"))
                    .put("usage_quantity", quantity.toPlainString());
            records.add(record);
            int fate = random.nextInt(8);
            if (fate == 0) {
                record.put("sku_name", "NEW");
                unpriced++;
            } else if (fate == 1) {
                records.add(record.deepCopy()
                        .put("record_id", "r" + i)
                        .put("record_type", "RETRACTION")
                        .put("usage_quantity", quantity.negate().toPlainString()));
            } else {
                expected = expected.add(quantity.multiply(
                        new BigDecimal(start.plusMillis(HOUR).isBefore(PRICE_CHANGE) ? "0.15" : "0.22")));
            }
        }
        return records;
    }

    private static BigDecimal share(String price, long quantity, long unit) {
        return new BigDecimal(price)
                .multiply(BigDecimal.valueOf(quantity))
                .divide(BigDecimal.valueOf(unit), MathContext.DECIMAL128);
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
