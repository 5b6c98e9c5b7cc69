package inquest.findings;

import inquest.text.Formats;
import java.util.List;
import java.util.Optional;

/** A stage or a statement that wrote much of its working data to disk. */
final class Spill implements Rule {
    private static final Threshold LEAST = new Threshold("least-gib", "Spilled to disk, at least (GiB)", 10);
    private static final Threshold HIGH = new Threshold("high-gib", "High from this much (GiB)", 100);

    @Override
    public About about() {
        return About.of(
                "spill",
                "A Spark stage or a statement that ran out of memory and spilled to disk.",
                Hotspot.TOPICS,
                LEAST,
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return Hotspot.lack(scope, "spill_bytes", "its spill");
    }

    @Override
    public List<Finding> check(Scope scope) {
        return Hotspot.findAbove(scope, "spill_bytes", "spill_bytes", scope.limit(LEAST)).stream()
                .map(spot -> spot.finding(
                        spot.figure() >= scope.limit(HIGH) * Hotspot.GIB,
                        spot.named() + " spilled " + Formats.bytes(spot.figure()) + " to disk",
                        spot.withItsTime(Formats.bytes(spot.figure()) + " spilled"),
                        spot.isStage()
                                ? "If a few tasks spilled, spread their keys. If all did, raise"
                                        + " spark.sql.shuffle.partitions or give the workers more memory."
                                : "Filter before the join or the sort, and check that no join multiplies rows, before"
                                        + " you give it more compute.",
                        "-spill_bytes"))
                .toList();
    }
}
