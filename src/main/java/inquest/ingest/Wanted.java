package inquest.ingest;

import inquest.model.InquestException;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a fetch is asked to read.
 *
 * @param only these topics and no others; empty for all but those that are fetched on request
 * @param again as in {@link Fetch#again}
 */
public record Wanted(Set<Topic> only, boolean again) {
    public static final Wanted USUAL = new Wanted(Set.of(), false);

    /** Billing comes in about once a day, and reading it is billed, so a timer leaves it alone. */
    public static final Wanted REFRESH = new Wanted(
            Arrays.stream(Topic.values())
                    .filter(topic -> topic.need() != Topic.Need.ON_REQUEST && topic != Topic.BILLED)
                    .collect(Collectors.toUnmodifiableSet()),
            false);

    /** Signs in. Throws if topics were named and the connection has none of them. */
    public List<FeedReader> readers(Connector connector, Consent consent, Work work) {
        if (only.isEmpty()) {
            return connector.readers(consent, work);
        }
        List<FeedReader> readers = connector.readersOf(only, consent, work);
        if (readers.isEmpty() && !isSwept(connector)) {
            throw InquestException.input("This connection has no feed of "
                    + only.stream().sorted().map(Topic::id).collect(Collectors.joining(" or ")) + "."
                    + (only.contains(Topic.BILLED)
                            ? " A BigQuery connection can name its billing export's table."
                            : ""));
        }
        return readers;
    }

    /** Sets up {@code fetch}, which lists the catalog only when lineage is read. */
    public Fetch applyTo(Fetch fetch, Connector connector) {
        fetch.withRunErrors(connector);
        boolean hasLineage = only.isEmpty() || !Collections.disjoint(only, Set.of(Topic.LINEAGE, Topic.COLUMN_LINEAGE));
        if (isSwept(connector)) {
            fetch.sweeping(connector, only);
        }
        return hasLineage ? fetch.again(again).withCatalog(connector) : fetch.again(again);
    }

    private boolean isSwept(Connector connector) {
        return !Collections.disjoint(only, Sweep.TOPICS)
                && connector.pipelines().isPresent();
    }
}
