package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Platform;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.logs.LogAddress;
import inquest.source.logs.Logs;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.logs.LogViewer;
import java.nio.file.Path;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LogViewerTest extends LiveWindowTest {
    @Test
    void readsARotatedLogByKeyboard() {
        Path driver = folder.resolve("logs").resolve(Logs.CLUSTER).resolve("driver");
        Logs.write(driver.resolve("log4j-2026-03-11-20.log.gz"), "26/03/11 20:30:00 INFO A: early\n".repeat(3_000));
        Logs.write(
                driver.resolve("log4j-active.log"),
                Logs.FAILURE + "26/03/11 21:02:00 WARN A: password=hunter2hunter2\n"
                        + "26/03/11 21:03:00 INFO A: late\n".repeat(2_000) + "26/03/11 21:04:00 INFO A: last\n");
        open("empty");
        go(Place.of(Place.RUNS));
        click("Open logs…");
        enter("#log-path", driver.getParent().toString());
        assertThat(shown("#log-count")).isEqualTo("5,003 records, 1 error");
        assertThat(shown("#log-records")).contains("A: early");

        push(KeyCode.E);
        assertThat(shown("#log-detail"))
                .contains("log4j-active.log, line 1", "Root cause: " + Logs.CAUSE, "... 3 more");
        push(KeyCode.E);
        assertThat(shown("#log-remarks")).isEqualTo("No later error.");
        push(KeyCode.END);
        assertThat(shown("#log-detail")).contains("A: last");
        push(KeyCode.SHIFT, KeyCode.E);
        assertThat(shown("#log-detail")).contains(Logs.CAUSE);
        enter("#log-time", "21:03");
        assertThat(shown("#log-detail")).contains("line 7");

        enter("#log-search", "PASSWORD");
        assertThat(shown("#log-count")).startsWith("1 of 5,003");
        push(KeyCode.DOWN);
        push(KeyCode.CONTROL, KeyCode.C);
        assertThat(clipboard()).endsWith("password=[masked]");
        push(KeyCode.ENTER);
        assertThat(shown("#log-records")).contains("A: early", "password", "A: late");

        robot.interact(() -> robot.lookup("#log-level")
                .queryAs(ComboBox.class)
                .getSelectionModel()
                .select(2));
        settle();
        assertThat(shown("#log-count")).startsWith("2 of 5,003");
        pressAndSettle("Store its records");
        assertThat(shown("#log-status")).contains("5,003 new records");

        enter("#log-path", "s3://bucket/logs/c1");
        assertThat(shown("#log-viewer")).contains("aws s3 sync s3://bucket/logs/c1");
    }

    @Test
    void theDemosFailedTaskOpensItsLogAtTheRootCause() {
        openDemo(Platform.DATABRICKS);
        go(Place.ofView("stages").with(Place.FILTER, "spill_bytes>0").with(Place.SELECT, "first"));
        assertThat(shown(".detail")).contains("stage 3, groupBy", "the longest took 10 m 55 s");
        pressAndSettle("Its cluster");
        assertThat(shown(".log-section")).contains("Root cause: " + Logs.CAUSE);
        go(Place.ofView("stages").with(Place.FILTER, "status:failed").with(Place.SELECT, "first"));
        pressAndSettle("Its job's task");
        assertThat(shown(".log-section")).contains("Root cause: " + Logs.CAUSE);
        pressAndSettle("Open logs");
        assertThat(shown("#log-detail")).contains("Root cause: " + Logs.CAUSE);
        assertThat(shown("#log-files")).contains("Driver log4j  (2 files", "Executor 1 stderr");
    }

    @Test
    void aVolumeIsReadAfterSigningIn() {
        try (FakeWorkspace workspace = new FakeWorkspace()) {
            workspace.files.put(
                    "/Volumes/c/s/v/logs/driver/log4j-2026-03-11-21.log.gz", Logs.bytes(".gz", Logs.FAILURE));
            home().save(workspace.settings().toSource("prod"));
            open("prod");
            Session session = session();
            robot.interact(() -> LogViewer.open(session, LogAddress.of("dbfs:/Volumes/c/s/v/logs/")));
            type("#secret", FakeLogin.TOKEN);
            pressAndSettle("Sign in");
            assertThat(shown("#log-records")).contains(Logs.CAUSE);
        }
    }

    private void enter(String field, String text) {
        robot.interact(() -> {
            TextField input = robot.lookup(field).queryAs(TextField.class);
            input.getScene().getWindow().requestFocus();
            input.requestFocus();
            input.setText(text);
        });
        push(KeyCode.ENTER);
        settle();
    }

    private void push(KeyCode... keys) {
        robot.push(keys);
        settle();
    }
}
