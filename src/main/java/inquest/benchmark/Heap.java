package inquest.benchmark;

import inquest.text.Formats;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.stream.Stream;

/** The most heap that a measurement used. */
final class Heap {
    private Heap() {}

    static void resetPeak() {
        pools().forEach(MemoryPoolMXBean::resetPeakUsage);
    }

    static String peak() {
        long peak = pools().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();
        return "Peak heap " + Formats.bytes(peak) + " of "
                + Formats.bytes(Runtime.getRuntime().maxMemory());
    }

    private static Stream<MemoryPoolMXBean> pools() {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getType() == MemoryType.HEAP);
    }
}
