package inquest.cost;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Days of jobs from 1 March, and what changed in them. An ordinary day costs $37.50. */
abstract class WithDays extends WithCost {
    static final Instant FIRST = Instant.parse("2026-03-01T00:00:00Z");
    static final String[] LAST_DAY = {"--from=2026-03-11", "--to=2026-03-12"};

    final List<ObjectNode> jobs = new ArrayList<>();

    List<String> changed(String columns, String... options) {
        return cells(columns, command(options));
    }

    /** The sentences. */
    String told(String... options) {
        return run(command(options)).err();
    }

    static Instant at(int day, int hour) {
        return FIRST.plus(Duration.ofDays(day).plusHours(hour));
    }

    void everyDay(int from, int to) {
        for (int day = from; day < to; day++) {
            add(day, 0, 4, "'query': 'SELECT ana'");
            add(day, 9, 1, "'user_email': 'bo', 'query': 'SELECT bo'");
            add(day, 18, 1, "'user_email': 'cy', 'query': 'SELECT cy'");
        }
    }

    void add(int day, int hour, int tebibytes, String changes) {
        jobs.add(job(day + "-" + jobs.size(), changes)
                .put("creation_time", at(day, hour).toString())
                .put("total_bytes_billed", tebibytes * TIB));
    }

    /** The fields of a job that only this user sends. */
    static String by(String user) {
        return "'user_email': '%s', 'query': 'SELECT %1$s'".formatted(user);
    }

    private static String[] command(String... options) {
        return Stream.concat(Stream.of("changed", "cost"), Stream.of(options)).toArray(String[]::new);
    }
}
