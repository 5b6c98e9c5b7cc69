package inquest.model;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A span of time that holds {@code from} and not {@code to}. */
public record TimeWindow(Instant from, Instant to) {
    /** Everything stored, rows of unknown time included. */
    public static final TimeWindow ALL = new TimeWindow(Instant.EPOCH, Instant.parse("9999-01-01T00:00:00Z"));

    public TimeWindow {
        if (to.isBefore(from)) {
            throw InquestException.input("The window ends (" + to + ") before it starts (" + from + ").");
        }
    }

    public static TimeWindow ending(Instant to, Duration length) {
        return new TimeWindow(to.minus(length), to);
    }

    public static TimeWindow since(Instant from) {
        return new TimeWindow(from, ALL.to);
    }

    /** An open end stays open. */
    public TimeWindow widened(Duration earlier, Duration later) {
        return new TimeWindow(hasStart() ? from.minus(earlier) : from, hasEnd() ? to.plus(later) : to);
    }

    public boolean hasStart() {
        return !from.equals(ALL.from);
    }

    public boolean hasEnd() {
        return !to.equals(ALL.to);
    }

    public Duration length() {
        return Duration.between(from, to);
    }

    public boolean isEmpty() {
        return from.equals(to);
    }

    public boolean contains(Instant time) {
        return !time.isBefore(from) && time.isBefore(to);
    }

    public boolean overlaps(TimeWindow other) {
        return from.isBefore(other.to) && other.from.isBefore(to);
    }

    /** The part of this window before {@code limit}; empty if there is none. */
    public TimeWindow before(Instant limit) {
        return new TimeWindow(from, limit.isBefore(from) ? from : limit.isBefore(to) ? limit : to);
    }

    /** The part of this window from {@code limit} on; empty if there is none. */
    public TimeWindow after(Instant limit) {
        return new TimeWindow(before(limit).to, to);
    }

    /** What is left of this window without the others, oldest first. */
    public List<TimeWindow> minus(Collection<TimeWindow> others) {
        List<TimeWindow> left = new ArrayList<>();
        TimeWindow rest = this;
        for (TimeWindow other :
                others.stream().sorted(Comparator.comparing(TimeWindow::from)).toList()) {
            if (!other.isEmpty()) {
                left.add(rest.before(other.from));
                rest = rest.after(other.to);
            }
        }
        left.add(rest);
        return left.stream().filter(window -> !window.isEmpty()).toList();
    }
}
