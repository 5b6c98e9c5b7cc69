package inquest.source.demo;

import java.util.List;

/** What a statement took, once it has finished. Times are in milliseconds. */
record Measures(
        long startup,
        long queued,
        long compile,
        long execute,
        long fetch,
        long work,
        long readRows,
        long readBytes,
        long outputRows,
        long shuffleBytes,
        long spillBytes,
        boolean cacheHit) {

    static final long BYTES_PER_ROW = 96;
    private static final long GIGABYTE = 1L << 30;
    private static final long SPILLS_FROM = 12 * GIGABYTE;

    /** A statement that was answered, or refused, without reading anything. */
    static Measures withoutReading(Dice dice, long outputRows, boolean cacheHit) {
        long fetch = cacheHit ? dice.around(25, 0.5) : 0;
        long execute = cacheHit ? dice.around(30, 0.4) : 0;
        return new Measures(0, 0, dice.around(110, 0.4), execute, fetch, 0, 0, 0, outputRows, 0, 0, cacheHit);
    }

    static Measures of(Company company, Workload.Step step, Draft draft, boolean mayStartCold, Dice dice) {
        long inputRows = draft.effect() == Company.Effect.DEFINE
                ? 0
                : draft.stored().stream()
                        .mapToLong(name -> company.table(name).rows())
                        .sum();
        boolean writes = draft.changesRows();
        double share = step.scan() == 0 ? 1 : step.scan();
        long readRows = step.scan() == 1
                ? inputRows
                : Math.min(inputRows, dice.around(inputRows * share * 0.9, writes ? 0.06 : 0.7));
        long readBytes = readRows * dice.around(BYTES_PER_ROW, 0.05);
        long execute = step.seconds() > 0
                ? dice.around(step.seconds() * 1000.0, 0.03)
                : dice.around(250 + StrictMath.pow((double) readRows, 0.62) * (writes ? 1.6 : 0.4), 0.25);
        long outputRows = Math.min(
                readRows,
                writes && !Company.isPath(draft.target())
                        ? dice.around(company.table(draft.target()).rows() * share * 0.8, 0.04)
                        : writes ? readRows : 1 + dice.around(40, 1.4));
        long shuffle = draft.stored().size() > 1 ? readBytes / 3 : readBytes / 60;
        long spill = step.spillGigabytes() > 0
                ? dice.around((double) step.spillGigabytes() * GIGABYTE, 0.03)
                : Math.max(0, readBytes - SPILLS_FROM) / 8;
        long queued = step.queuedSeconds() > 0
                ? dice.around(step.queuedSeconds() * 1000.0, 0.03)
                : dice.chance(0.03) ? dice.around(2500, 1) : 0;
        return new Measures(
                mayStartCold && dice.chance(0.015) ? dice.around(5000, 0.3) : 0,
                queued,
                dice.around(140 + 90.0 * draft.stored().size(), 0.35),
                execute,
                writes ? 0 : dice.around(30 + outputRows / 8.0, 0.4),
                readRows == 0 ? 0 : execute * Math.min(64, 1 + (long) Math.sqrt(readRows / 40_000.0)),
                readRows,
                readBytes,
                outputRows,
                Math.max(shuffle, spill * 2),
                spill,
                false);
    }

    /** A script's totals over the time that its children took. */
    static Measures ofScript(List<Measures> children, long elapsed) {
        long work = children.stream().mapToLong(Measures::work).sum();
        long bytes = children.stream().mapToLong(Measures::readBytes).sum();
        return new Measures(0, 0, 0, elapsed, 0, work, 0, bytes, 0, 0, 0, false);
    }

    Measures withoutOutput() {
        return new Measures(
                startup, queued, compile, execute, 0, work, readRows, readBytes, 0, shuffleBytes, spillBytes, false);
    }

    long waiting() {
        return startup + queued;
    }

    /** Fetching the result comes after this. */
    long total() {
        return waiting() + compile + execute;
    }
}
