package inquest.source.databricks.rig;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A workspace as most users meet it: every system table is denied, so Spark never starts. */
public final class UsualWorkspace {
    private UsualWorkspace() {}

    /** Its history holds a statement from ten minutes ago and one from five hours ago. */
    public static FakeWorkspace start() {
        FakeWorkspace workspace = new FakeWorkspace();
        workspace.tables.deny("information_schema");
        workspace.tables.denyCost();
        workspace.tables.deny(
                FakeSystemTables.HISTORY,
                FakeSystemTables.AUDIT,
                FakeSystemTables.LINEAGE,
                FakeSystemTables.COLUMN_LINEAGE);
        workspace.history.set(List.of(
                NativeRows.apiStatement("recent", Instant.now().minusSeconds(600), "FINISHED", "SELECT 'recent'"),
                NativeRows.apiStatement(
                        "earlier", Instant.now().minusSeconds(18_000), "FINISHED", "SELECT 'earlier'")));
        return workspace;
    }

    /** The files under a folder that hold the workspace's token. */
    public static List<Path> filesWithToken(Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(FakeLogin.TOKEN)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
