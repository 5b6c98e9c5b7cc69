package inquest.findings;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Lead;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Stream;

/** Many records of one subject in a short span: a row of bursts.sql. */
record Burst(Scope scope, Row row) {
    static final Threshold MINUTES = new Threshold("minutes", "Within this many minutes", 60);
    static final Threshold TIMES = new Threshold("times", "At least this many times the worst of a usual day", 3);
    static final Threshold HIGH = new Threshold("high-count", "High from this many", 100);

    /** {@code rows} is a SELECT as bursts.sql takes it. The rule's thresholds include count, minutes and times. */
    static Stream<Burst> among(Scope scope, Topic topic, Sql rows) {
        String times = "SELECT " + topic.timeColumn() + " AS time FROM " + topic.table();
        return scope.rows("bursts", scope.asked(), rows, times).stream().map(row -> new Burst(scope, row));
    }

    String subject() {
        return row.text("subject").orElseThrow();
    }

    long peak() {
        return row.number("peak").orElseThrow();
    }

    /** From the burst's start to the window's end. */
    long total() {
        return peak() + row.number("later").orElseThrow();
    }

    Instant last() {
        return row.time("last").orElseThrow();
    }

    String when() {
        Instant first = row.time("first").orElseThrow();
        long minutes =
                Duration.between(first, row.time("peak_last").orElseThrow()).toMinutes() + 1;
        return "in " + Formats.count(minutes, "minute") + " from " + scope.minute(first);
    }

    /** Such as "ana and 2 other users"; empty if the rows name none. */
    Optional<String> who(String noun) {
        long others = row.number("whos").orElseThrow() - 1;
        return row.text("who").map(most -> most + (others > 0 ? " and " + Formats.count(others, "other " + noun) : ""));
    }

    /** Sentences on what followed and on what is usual. */
    String context() {
        long later = total() - peak();
        return (later > 0
                        ? " " + Formats.count(later) + " more followed, the last at " + scope.minute(last()) + "."
                        : "")
                + row.number("usual")
                        .map(usual -> usual == 0
                                ? " A usual day has none."
                                : " The worst such span of a usual day has " + Formats.count(usual) + ".")
                        .orElse(" No earlier day is stored to compare with.");
    }

    Lead lead(String title, View view, String filter) {
        return new Lead(
                title,
                view.name(),
                filter,
                "",
                Optional.of(new TimeWindow(
                        row.time("first").orElseThrow().truncatedTo(ChronoUnit.MINUTES),
                        last().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60))));
    }
}
