package inquest.store;

import inquest.model.InquestException;
import inquest.model.SourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that holds a user's sources and settings. */
public record Home(Path folder) {
    private static final String SPEC_FILE = "source.properties";
    private static final String OPTION = "option.";

    /** {@code INQUEST_HOME}, or else {@code ~/.inquest}. */
    public static Home standard() {
        String chosen = System.getenv("INQUEST_HOME");
        return new Home(
                chosen == null || chosen.isBlank()
                        ? Path.of(System.getProperty("user.home"), ".inquest")
                        : Path.of(chosen));
    }

    public List<String> sourceNames() {
        Path sources = folder.resolve("sources");
        if (!Files.isDirectory(sources)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(sources)) {
            return folders.filter(source -> Files.exists(source.resolve(SPEC_FILE)))
                    .map(source -> source.getFileName().toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InquestException.local("Cannot list " + sources, e);
        }
    }

    public Optional<SourceSpec> find(String name) {
        Map<String, String> saved = specFile(name).read();
        if (saved.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> options = new TreeMap<>();
        saved.forEach((key, value) -> {
            if (key.startsWith(OPTION)) {
                options.put(key.substring(OPTION.length()), value);
            }
        });
        SourceSpec.Kind kind = Arrays.stream(SourceSpec.Kind.values())
                .filter(known -> known.name().equals(saved.get("kind")))
                .findFirst()
                .orElseThrow(() -> new InquestException(
                        InquestException.Kind.LOCAL, specFile(name).path() + " names no known kind of source."));
        return Optional.of(new SourceSpec(name, kind, options));
    }

    /** Creates the source or changes its options. Its stored rows stay. */
    public void save(SourceSpec source) {
        Map<String, String> values = new TreeMap<>(Map.of("kind", source.kind().name()));
        source.options().forEach((key, value) -> values.put(OPTION + key, value));
        createFolderOf(source.name());
        specFile(source.name()).write(values);
    }

    /** Deletes a source with its rows. Close its store first. */
    public void delete(String name) {
        PrivateFiles.deleteTree(folderOf(name));
    }

    /** Opens a source's store, which is created on first use. A source is listed only once it is also saved. */
    public Store open(String name) {
        return new Store(createFolderOf(name).resolve("store.duckdb"), newScratch());
    }

    /** An empty home inside this one, which is cleared away even if the process is killed. */
    public Home temporary() {
        PrivateFiles.createFolder(folder);
        return new Home(newScratch());
    }

    public VersionedFile settings() {
        return new VersionedFile(PrivateFiles.createFolder(folder).resolve("settings.properties"), 1);
    }

    /** The thresholds of rules that the user has set for a source. */
    public VersionedFile thresholds(String name) {
        return new VersionedFile(folderOf(name).resolve("thresholds.properties"), 1);
    }

    /** The prices and the budget that the user has set for a source. */
    public VersionedFile prices(String name) {
        return new VersionedFile(folderOf(name).resolve("prices.properties"), 1);
    }

    /** Folders are named after their process, so that those of a killed one can be cleared away. */
    private Path newScratch() {
        Path all = PrivateFiles.createFolder(folder.resolve("scratch"));
        try (Stream<Path> others = Files.list(all)) {
            others.filter(Home::isAbandoned).forEach(PrivateFiles::deleteTree);
            return Files.createTempDirectory(all, ProcessHandle.current().pid() + "-");
        } catch (IOException e) {
            throw InquestException.local("Cannot use " + all, e);
        }
    }

    private static boolean isAbandoned(Path scratch) {
        Matcher owner = Pattern.compile("(\\d{1,10})-\\d+")
                .matcher(scratch.getFileName().toString());
        return owner.matches()
                && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty();
    }

    private VersionedFile specFile(String name) {
        return new VersionedFile(folderOf(name).resolve(SPEC_FILE), 1);
    }

    private Path createFolderOf(String name) {
        Path source = folderOf(name);
        PrivateFiles.createFolder(folder);
        PrivateFiles.createFolder(folder.resolve("sources"));
        return PrivateFiles.createFolder(source);
    }

    private Path folderOf(String name) {
        SourceSpec.checkName(name);
        return folder.resolve("sources").resolve(name);
    }
}
