package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.ingest.Demo;
import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.runs.Questions;
import inquest.store.Home;
import inquest.store.Store;
import inquest.text.Resources;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DemoFindingsTest {
    private static final Instant NOW = Instant.parse("2026-03-18T15:20:00Z");

    @TempDir
    static Path folder;

    private static final Map<Platform, Store> STORES = new EnumMap<>(Platform.class);

    @AfterAll
    static void close() {
        STORES.values().forEach(Store::close);
    }

    /** findings/RULE.txt lists the platform and subject of each incident planted for a rule. */
    static Stream<String> rules() {
        return Rules.ALL.stream().map(rule -> rule.about().name());
    }

    @ParameterizedTest
    @MethodSource("rules")
    void aRuleFindsItsPlantedIncidentsAndNothingElse(String rule) {
        List<String> found = new ArrayList<>();
        for (Platform platform : Platform.values()) {
            for (Findings.Found one : findings(platform, rule, TimeWindow.ending(NOW, Duration.ofDays(1)))
                    .found()) {
                found.add(platform.id() + " " + one.finding().subject());
                one.finding()
                        .evidence()
                        .forEach(lead -> assertThat(rowsOf(platform, lead))
                                .as(lead.title())
                                .isPositive());
            }
        }
        assertThat(found)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        Resources.text("findings/" + rule + ".txt").lines().toList());
    }

    @ParameterizedTest
    @MethodSource("rules")
    void aRuleIsCheckedAndSilentInAQuietWeek(String rule) {
        TimeWindow week = TimeWindow.ending(NOW.minus(Duration.ofDays(3)), Duration.ofDays(7));
        List<RuleResult> results = Stream.of(Platform.values())
                .flatMap(platform -> findings(platform, rule, week).results().stream())
                .toList();
        assertThat(results).flatMap(RuleResult::found).isEmpty();
        assertThat(results).anyMatch(result -> result.state() == RuleResult.State.CHECKED);
    }

    private static Findings findings(Platform platform, String rule, TimeWindow window) {
        List<Rule> one = Rules.ALL.stream()
                .filter(known -> known.about().name().equals(rule))
                .toList();
        return store(platform)
                .read(
                        Work.silent(),
                        db -> Findings.of(db, one, prices(platform), Thresholds.USUAL, window, ZoneId.of("UTC")));
    }

    private static long rowsOf(Platform platform, Lead lead) {
        return store(platform)
                .read(
                        Work.silent(),
                        db -> Pages.count(
                                db,
                                Question.of(
                                                Questions.view(Book.read(db, prices(platform)), lead.view())
                                                        .orElseThrow(),
                                                lead.window().orElse(TimeWindow.ending(NOW, Duration.ofDays(1))),
                                                lead.filter())
                                        .sortedBy(lead.sort())));
    }

    private static Prices prices(Platform platform) {
        return Prices.of(new Home(folder), Demo.sourceName(platform));
    }

    private static Store store(Platform platform) {
        return STORES.computeIfAbsent(platform, missing -> {
            Home home = new Home(folder);
            return home.open(Demo.write(home, platform, Demo.DEFAULT_STATEMENTS, Demo.DEFAULT_SEED, NOW, Work.silent())
                    .name());
        });
    }
}
