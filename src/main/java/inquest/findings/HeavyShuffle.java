package inquest.findings;

import inquest.text.Formats;
import java.util.List;
import java.util.Optional;

/** A stage or a statement that moved very much data between workers. */
final class HeavyShuffle implements Rule {
    private static final Threshold LEAST = new Threshold("least-gib", "Shuffled, at least (GiB)", 100);
    private static final Threshold HIGH = new Threshold("high-gib", "High from this much (GiB)", 1024);

    @Override
    public About about() {
        return About.of(
                "heavy-shuffle",
                "A Spark stage or a statement that shuffled very much data between workers.",
                Hotspot.TOPICS,
                LEAST,
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return Hotspot.lack(scope, "shuffle_bytes", "its shuffle");
    }

    /** A stage counts for what it writes. The next one reads the same bytes, and would repeat the finding. */
    @Override
    public List<Finding> check(Scope scope) {
        return Hotspot.findAbove(scope, "shuffle_write_bytes", "shuffle_bytes", scope.limit(LEAST)).stream()
                .map(spot -> spot.finding(
                        spot.figure() >= scope.limit(HIGH) * Hotspot.GIB,
                        spot.named() + " shuffled " + Formats.bytes(spot.figure())
                                + (spot.number("read_bytes") > 0
                                        ? " after reading " + Formats.bytes(spot.number("read_bytes"))
                                        : ""),
                        spot.withItsTime(Formats.bytes(spot.figure()) + " shuffled"),
                        "Drop rows and columns before the join or the grouping, and check that no join multiplies rows."
                                + (spot.isStage() ? " If one side of a join is small, broadcast it." : ""),
                        "-shuffle_bytes"))
                .toList();
    }
}
