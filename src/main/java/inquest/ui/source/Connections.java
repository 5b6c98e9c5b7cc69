package inquest.ui.source;

import inquest.ingest.SaveConnection;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.bigquery.Gcloud;
import inquest.source.databricks.DatabricksProfiles;
import inquest.source.databricks.DatabricksSettings;
import inquest.store.Store;
import inquest.ui.control.Action;
import inquest.ui.control.Desk;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Opens the connection dialog with what this machine already knows, and saves its result. */
final class Connections {
    private final Desk desk;
    private final Fetches fetches;
    private final Function<String, Store> stores;
    private final Consumer<String> open;

    /** {@code stores} lends a source's store off the UI thread, and {@code open} shows a source. */
    Connections(Desk desk, Fetches fetches, Function<String, Store> stores, Consumer<String> open) {
        this.desk = desk;
        this.fetches = fetches;
        this.stores = stores;
        this.open = open;
    }

    List<Action> ways() {
        return Arrays.stream(Platform.values())
                .map(platform ->
                        Action.of("Connect to " + platform.title() + "…", () -> show(platform, Optional.empty())))
                .toList();
    }

    Action edit(SourceSpec source) {
        return Action.of("Edit this connection…", () -> {
            if (fetches.isFetching(source.name()).get()) {
                desk.say(source.name() + " is being fetched. Wait for that, or cancel it in the status bar.");
            } else {
                show(
                        source.kind() == SourceSpec.Kind.DATABRICKS ? Platform.DATABRICKS : Platform.BIGQUERY,
                        Optional.of(source.name()));
            }
        });
    }

    private void show(Platform platform, Optional<String> edited) {
        desk.tasks()
                .run(
                        work -> Map.entry(
                                edited.orElseGet(() -> freeName(platform)),
                                form(platform, edited.flatMap(desk.home()::find))),
                        found -> {
                            ConnectionDialog dialog = new ConnectionDialog(
                                    desk,
                                    fetches.signIns().connectors(),
                                    edited.map(name -> "Edit " + name).orElse("Connect to " + platform.title()),
                                    found.getValue(),
                                    (source, keepRows, work) -> save(source, edited, keepRows, work),
                                    open);
                            fetches.skipRefreshesWhileOpen(dialog);
                            dialog.show(found.getKey());
                        });
    }

    /** Reads this machine's files, and leaves building the controls to the UI thread. */
    private Function<ConnectionForm.Runner, ConnectionForm> form(Platform platform, Optional<SourceSpec> saved) {
        if (platform == Platform.DATABRICKS) {
            List<DatabricksProfiles.Profile> profiles = profiles();
            Optional<DatabricksSettings> settings = saved.map(DatabricksSettings::of);
            return runner -> new DatabricksForm(fetches.signIns().connectors(), runner, profiles, settings);
        }
        List<String> projects = Gcloud.onThisMachine().projects();
        Optional<BigQuerySettings> settings = saved.map(BigQuerySettings::of);
        return runner -> new BigQueryForm(fetches.signIns().connectors(), runner, projects, settings);
    }

    /** A file that cannot be read still leaves the other sign-ins. */
    private List<DatabricksProfiles.Profile> profiles() {
        try {
            return DatabricksProfiles.ofThisMachine().list();
        } catch (InquestException e) {
            desk.tasks().onUi(() -> desk.fail(e));
            return List.of();
        }
    }

    private String freeName(Platform platform) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> platform.id() + (number == 1 ? "" : "-" + number))
                .filter(name -> desk.home().find(name).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private void save(SourceSpec source, Optional<String> edited, boolean keepRows, Work work) {
        if (!edited.equals(Optional.of(source.name()))
                && desk.home().find(source.name()).isPresent()) {
            throw InquestException.input("A source is already called " + source.name() + ". Choose another name.");
        }
        SaveConnection.run(desk.home(), stores.apply(source.name()), source, keepRows, work);
    }
}
