package inquest.question;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a histogram draws.
 *
 * @param metric one of the view's, or empty for its usual one
 * @param step the length of a bar, or empty for one that suits the window
 */
public record Chart(String metric, Optional<Duration> step) {
    public static final Chart USUAL = new Chart("", Optional.empty());

    /** Stored rows stack by status. Others stack by what they are grouped by, or else by their first dimension. */
    static Optional<Field> stackOf(Question question) {
        View view = question.view();
        return view.isStored()
                ? Optional.of(view.field("status"))
                : Stream.of(question.dimensions(), view.with(Field.Trait.DIMENSION))
                        .flatMap(List::stream)
                        .filter(field -> view.has(field.name()) || field.name().startsWith(View.TAG))
                        .findFirst();
    }
}
