package inquest.ui.control;

import inquest.ingest.CatalogService;
import inquest.model.InquestException;
import inquest.store.Store;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@link ConnectorRequest} to a warehouse's catalog, which a demo can answer too. */
public record CatalogRequest(
        String title,
        Function<CatalogService, Runnable> job,
        Consumer<Tasks.Running> onStart,
        Consumer<InquestException> onError) {

    ConnectorRequest on(Store store) {
        return new ConnectorRequest(
                title,
                (connector, consent, work) ->
                        job.apply(CatalogService.of(store, connector, Instant.now(), consent, work)),
                onStart,
                onError);
    }
}
