package inquest.source.live;

import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.logs.LogStorage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A signed-in connection to one Databricks workspace, or to some BigQuery projects. Opening one sends nothing. */
public interface Connector extends AutoCloseable {
    /**
     * One reader for each feed and scope, in the order to fetch them: the freshest and cheapest first. Topics
     * that are fetched on request are left out.
     *
     * @param consent asked before anything that starts a warehouse
     */
    List<FeedReader> readers(Consent consent, Work work);

    /** The readers that fill any of {@code topics}, those on request included. */
    default List<FeedReader> readersOf(Set<Topic> topics, Consent consent, Work work) {
        return readers(consent, work).stream()
                .filter(reader -> reader.coversAny(topics))
                .toList();
    }

    /** Throws if the sign-in is refused, so that this is not taken for the denial of one feed. */
    default void checkSignIn(Work work) {}

    /** The readers that tell of one run, cluster or pipeline, in the order to ask them. Their window is the subject's. */
    default List<FeedReader> readersOf(Subject subject, Consent consent, Work work) {
        return List.of();
    }

    /** A reader of the latest updates of all pipelines, on a platform that has them. */
    default Optional<FeedReader> pipelines() {
        return Optional.empty();
    }

    /** A reader of a pipeline's event log from a table or view that the user names. */
    default Optional<FeedReader> eventLogIn(String table, Subject pipeline, Consent consent) {
        return Optional.empty();
    }

    /** As {@link #readersOf(Subject, Consent, Work)} for a run, without the output of the tasks that went well. */
    default List<FeedReader> errorReadersOf(Subject run) {
        return List.of();
    }

    /** Known once a Databricks workspace has answered. Its system tables also hold the runs of others. */
    default Optional<String> workspaceId() {
        return Optional.empty();
    }

    /** A reader of the lineage around one table, on a platform that can tell it without system tables. */
    default Optional<FeedReader> lineageOf(String table) {
        return Optional.empty();
    }

    /**
     * A reader of the catalog for one request.
     *
     * @param consent asked before a warehouse is started
     * @param spending hears before each billed query the dollars that the reader will then have spent, and may throw
     */
    CatalogReader catalog(Consent consent, Consumer<BigDecimal> spending, Work work);

    /** The volumes and DBFS, on a platform whose clusters deliver logs there. */
    default Optional<LogStorage> files() {
        return Optional.empty();
    }

    @Override
    void close();
}
