package inquest.ingest;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.source.live.FeedReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/** Decides which spans of a feed a fetch reads, and cuts them into pieces that are each stored in one transaction. */
final class Chunks {
    /** A span, with its number of rows where the feed can count. */
    record Chunk(TimeWindow window, OptionalLong rows) {
        boolean mayHaveRows() {
            return rows.orElse(1) > 0;
        }
    }

    /** Small at first, so that the newest rows show at once. */
    private static final long FIRST_ROWS = 5_000;

    private static final long MOST_ROWS = 200_000;
    private static final Duration HOUR = Duration.ofHours(1);

    private Chunks() {}

    /** The parts of {@code span} that no earlier fetch has settled, plus {@code reread}; newest first. */
    static List<TimeWindow> gaps(FeedReader reader, TimeWindow span, List<Coverage> known, List<TimeWindow> reread) {
        List<TimeWindow> settled = known.stream()
                .filter(old ->
                        old.feed().equals(reader.feed().id()) && old.scope().equals(reader.scope()))
                .filter(old -> old.state() == Coverage.State.COMPLETE)
                .filter(old -> old.limit().isEmpty() || old.limit().equals(reader.limit()))
                .map(Coverage::window)
                .toList();
        List<TimeWindow> wanted = new ArrayList<>(reread);
        wanted.addAll(reader.readAgain(span));
        for (TimeWindow gap : span.minus(settled)) {
            wanted.add(
                    reader.isDailySummary() ? new TimeWindow(gap.from().truncatedTo(ChronoUnit.DAYS), gap.to()) : gap);
        }
        // Subtracting twice joins the windows that overlap or touch.
        List<TimeWindow> gaps = new ArrayList<>(TimeWindow.ALL.minus(TimeWindow.ALL.minus(wanted)));
        Collections.reverse(gaps);
        return gaps;
    }

    static List<Chunk> byCount(TimeWindow gap, SortedMap<Instant, Long> rowsPerHour) {
        List<Chunk> chunks = new ArrayList<>();
        TimeWindow rest = gap;
        long rows = 0;
        long limit = FIRST_ROWS;
        for (Map.Entry<Instant, Long> hour :
                new TreeMap<>(rowsPerHour).descendingMap().entrySet()) {
            if (rows > 0 && rows + hour.getValue() > limit) {
                Instant cut = hour.getKey().plus(HOUR);
                chunks.add(new Chunk(rest.after(cut), OptionalLong.of(rows)));
                rest = rest.before(cut);
                rows = 0;
                limit = Math.min(limit * 8, MOST_ROWS);
            }
            rows += hour.getValue();
        }
        chunks.add(new Chunk(rest, OptionalLong.of(rows)));
        return chunks;
    }

    /** For a feed that cannot count. */
    static List<Chunk> byTime(TimeWindow gap, boolean isDailySummary) {
        List<Chunk> chunks = new ArrayList<>();
        TimeWindow rest = gap;
        for (long hours = 1; !rest.isEmpty(); hours = Math.min(hours * 3, 24)) {
            Instant cut = isDailySummary
                    ? rest.to().minus(Duration.ofDays(30)).truncatedTo(ChronoUnit.DAYS)
                    : rest.to().minus(HOUR.multipliedBy(hours));
            chunks.add(new Chunk(rest.after(cut), OptionalLong.empty()));
            rest = rest.before(cut);
        }
        return chunks;
    }
}
