package inquest.findings;

import inquest.model.Platform;
import inquest.model.Topic;
import inquest.text.Formats;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One check of the store. It keeps no state, and judges a window as things stood at its end. */
public interface Rule {
    /**
     * What a rule declares.
     *
     * @param finds one sentence
     * @param reads any one of these, if stored for the window, lets it be checked
     */
    record About(String name, String finds, Set<Platform> platforms, List<Topic> reads, List<Threshold> thresholds) {
        /** For both platforms. */
        static About of(String name, String finds, List<Topic> reads, Threshold... thresholds) {
            return new About(name, finds, Set.of(Platform.values()), reads, List.of(thresholds));
        }

        public String title() {
            return Formats.upperFirst(name.replace('-', ' ').replace(" dml", " DML"));
        }

        About on(Platform platform) {
            return new About(name, finds, Set.of(platform), reads, thresholds);
        }
    }

    About about();

    /** Why it cannot be checked although a topic that it reads is stored, to follow "since". Else empty. */
    default Optional<String> obstacle(Scope scope) {
        return Optional.empty();
    }

    /** What it cannot see in the rows that are stored, each to follow "since". Any makes it only partly checked. */
    default List<String> gaps(Scope scope) {
        return List.of();
    }

    /** At most one for each subject. */
    List<Finding> check(Scope scope);
}
