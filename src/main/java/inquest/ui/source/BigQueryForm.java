package inquest.ui.source;

import inquest.ingest.Connectors;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.source.bigquery.AuditSource;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.bigquery.BillingTable;
import inquest.source.bigquery.RegionSuggestions;
import inquest.source.bigquery.SignIn;
import inquest.ui.control.Action;
import inquest.ui.control.Widgets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** Projects and regions, a sign-in, who pays, and where the audit log and the billing export are. */
final class BigQueryForm extends ConnectionForm {
    private static final String DEFAULT_CREDENTIALS = "Application default credentials";
    private static final String KEY_FILE = "A key file";
    private static final String LOGGING = "Cloud Logging";
    private static final String SINK = "A log sink's dataset";
    private static final String NO_AUDIT = "Do not read it";

    private final ChoiceBox<String> credentials = choice(List.of(DEFAULT_CREDENTIALS, KEY_FILE), title -> title);
    private final TextField keyFile = new TextField();
    private final TextField account = new TextField();
    private final TextField projects = new TextField();
    private final TextField regions = new TextField();
    private final TextField billingProject = new TextField();
    private final ChoiceBox<String> audit = choice(List.of(LOGGING, SINK, NO_AUDIT), title -> title);
    private final TextField sink = new TextField();
    private final TextField billingExport = new TextField();

    /** {@code known} are the projects that this machine's Google tools are set to. */
    BigQueryForm(Connectors connectors, Runner runner, List<String> known, Optional<BigQuerySettings> saved) {
        addField("sign-in", "Sign-in", credentials);
        addField("key-file", "Key file", keyFile, Widgets.button("Browse…", Feather.FOLDER, this::chooseKeyFile))
                .visibleProperty()
                .bind(credentials.valueProperty().isEqualTo(KEY_FILE));
        addField("impersonate", "Impersonate", account);
        MenuButton offered = new MenuButton(
                "Add",
                null,
                known.stream()
                        .map(project -> Action.of(project, () -> addTo(projects, List.of(project)))
                                .menuItem())
                        .toArray(MenuItem[]::new));
        offered.setMinWidth(USE_PREF_SIZE);
        offered.setTooltip(new Tooltip("The projects that gcloud knows on this machine"));
        Widgets.showIf(offered, !known.isEmpty());
        addField("projects", "Projects", projects, offered);
        addHint("A job is listed in the project that ran it.");
        Button suggest = Widgets.button("Suggest", Feather.MAP_PIN, () -> suggestRegions(connectors, runner));
        suggest.setId("suggest-regions");
        addField("regions", "Regions", regions, suggest);
        addHint("Suggest looks where the projects' datasets are. US and EU do not include single regions.");
        addField("billing-project", "Billing project", billingProject);
        addHint("Inquest's own queries run and are paid for there.");
        addField("audit", "Audit log", audit);
        addField("sink", "Dataset", sink)
                .visibleProperty()
                .bind(audit.valueProperty().isEqualTo(SINK));
        addField("billing-export", "Billing export", billingExport);
        billingExport.setPromptText("Optional, for billed amounts: project.dataset.table");
        account.setPromptText("Optional: a service account's address");
        projects.setPromptText("acme-prod, acme-analytics");
        regions.setPromptText("US, europe-west2");
        billingProject.setPromptText("The first project");
        sink.setPromptText("project.dataset");
        saved.ifPresentOrElse(
                this::fill, () -> addTo(projects, known.stream().limit(1).toList()));
    }

    @Override
    SourceSpec source(String name) {
        List<String> chosen = BigQuerySettings.split(projects.getText());
        return new BigQuerySettings(
                        chosen,
                        BigQuerySettings.split(regions.getText()),
                        textOf(billingProject)
                                .or(() -> chosen.stream().findFirst())
                                .orElse(""),
                        signIn(),
                        auditSource(),
                        textOf(billingExport).map(BillingTable::parse))
                .toSpec(name);
    }

    private SignIn signIn() {
        if (credentials.getValue().equals(DEFAULT_CREDENTIALS)) {
            return new SignIn(Optional.empty(), textOf(account));
        }
        String path = textOf(keyFile).orElseThrow(() -> InquestException.input("Choose the key file."));
        try {
            return new SignIn(Optional.of(Path.of(path)), textOf(account));
        } catch (InvalidPathException e) {
            throw InquestException.input("Give the path of the key file.");
        }
    }

    private AuditSource auditSource() {
        if (!audit.getValue().equals(SINK)) {
            return audit.getValue().equals(LOGGING) ? AuditSource.LOGGING : AuditSource.NONE;
        }
        return AuditSource.parse(textOf(sink)
                .filter(dataset -> dataset.matches(".+[.:].+"))
                .orElseThrow(() -> InquestException.input("Give the log sink's dataset as project.dataset.")));
    }

    private void fill(BigQuerySettings saved) {
        saved.signIn().keyFile().ifPresent(file -> {
            credentials.setValue(KEY_FILE);
            keyFile.setText(file.toString());
        });
        saved.signIn().serviceAccount().ifPresent(account::setText);
        addTo(projects, saved.projects());
        addTo(regions, saved.regions());
        billingProject.setText(saved.billingProject());
        saved.billingExport().ifPresent(table -> billingExport.setText(table.text()));
        if (saved.audit() instanceof AuditSource.Sink dataset) {
            audit.setValue(SINK);
            sink.setText(dataset.text());
        } else if (saved.audit().equals(AuditSource.NONE)) {
            audit.setValue(NO_AUDIT);
        }
    }

    private void suggestRegions(Connectors connectors, Runner runner) {
        runner.<RegionSuggestions>run(
                "Listing datasets",
                () -> {
                    List<String> chosen = BigQuerySettings.split(projects.getText());
                    SignIn signIn = signIn();
                    return work -> connectors.regions(chosen, signIn, work);
                },
                found -> {
                    addTo(regions, found.regions());
                    if (!found.problems().isEmpty()) {
                        throw InquestException.input(String.join("\n", found.problems()));
                    }
                    if (found.regions().isEmpty()) {
                        throw InquestException.input("You can see no dataset in these projects. Type their regions.");
                    }
                });
    }

    private void chooseKeyFile() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a service account's JSON key");
        Optional.ofNullable(chooser.showOpenDialog(getScene().getWindow()))
                .ifPresent(file -> keyFile.setText(file.getPath()));
    }

    private static void addTo(TextField list, List<String> names) {
        list.setText(Stream.concat(BigQuerySettings.split(list.getText()).stream(), names.stream())
                .distinct()
                .collect(Collectors.joining(", ")));
    }

    private static Optional<String> textOf(TextField field) {
        return Optional.of(field.getText().strip()).filter(text -> !text.isEmpty());
    }
}
