package inquest.source.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.ConsoleLinks;
import inquest.source.logs.BlockStream;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogFeeds;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogStorage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of Unity Catalog volumes and of DBFS. Reading them needs no warehouse. */
record WorkspaceFiles(WorkspaceApi api) implements LogStorage {
    private static final int MOST_FOLDERS = 300;
    /** A small first piece shows the first screen soon. */
    private static final int FIRST_PIECE = 256 << 10;

    private static final int VOLUME_PIECE = 8 << 20;
    /** The most that DBFS gives in one call. */
    private static final int DBFS_PIECE = 1 << 20;

    private static final String DBFS = "dbfs:";

    private record Entry(String path, boolean isFolder, long size, long modified) {}

    /** Nearer folders come first, so that a listing that stops early still has the driver's logs. */
    @Override
    public Optional<Found> list(String path, Work work) {
        if (!new LogAddress(path).isInWorkspace()
                || List.of(path.split("/", -1)).contains("..")) {
            throw InquestException.input(path + " is not in a volume or in DBFS. Write /Volumes/… or dbfs:/….");
        }
        Optional<List<Entry>> top = entries(path, work).or(() -> alone(path, work));
        if (top.isEmpty()) {
            return Optional.empty();
        }
        Deque<Entry> waiting = new ArrayDeque<>(top.get());
        List<LogFile> files = new ArrayList<>();
        int folders = 0;
        while (!waiting.isEmpty() && files.size() < MOST_FILES) {
            Entry entry = waiting.remove();
            if (!entry.isFolder()) {
                files.add(fileOf(entry));
            } else if (++folders <= MOST_FOLDERS) {
                work.progress("Listing " + entry.path(), Work.UNKNOWN);
                entries(entry.path(), work).ifPresent(waiting::addAll);
            }
        }
        return Optional.of(new Found(files, waiting.isEmpty() && folders <= MOST_FOLDERS));
    }

    /** A volume lists only folders, so a file is looked up in its own. */
    private Optional<List<Entry>> alone(String path, Work work) {
        return path.startsWith(DBFS) || path.chars().filter(sign -> sign == '/').count() < 5
                ? Optional.empty()
                : entries(path.substring(0, path.lastIndexOf('/')), work)
                        .map(all -> all.stream()
                                .filter(entry -> entry.path().equals(path))
                                .toList())
                        .filter(found -> !found.isEmpty());
    }

    private Optional<List<Entry>> entries(String folder, Work work) {
        List<Entry> entries = new ArrayList<>();
        try {
            if (folder.startsWith(DBFS)) {
                api.get("/api/2.0/dbfs/list", Map.of("path", folder.substring(DBFS.length())), work)
                        .path("files")
                        .forEach(file -> entries.add(entryOf(DBFS, file, "is_dir", "modification_time")));
            } else {
                api.list(
                        "/api/2.0/fs/directories" + encoded(folder),
                        "contents",
                        Map.of(),
                        Map.of(),
                        work,
                        file -> entries.add(entryOf("", file, "is_directory", "last_modified")));
            }
        } catch (WorkspaceApi.Refusal refusal) {
            if (refusal.getMessage().contains("HTTP 404 ")) {
                return Optional.empty();
            }
            throw explained(refusal, folder);
        }
        entries.sort(Comparator.comparing(Entry::path));
        return Optional.of(entries);
    }

    private static Entry entryOf(String scheme, JsonNode file, String isFolder, String modified) {
        return new Entry(
                scheme + file.path("path").asText().replaceFirst("/+$", ""),
                file.path(isFolder).asBoolean(),
                file.path("file_size").asLong(),
                file.path(modified).asLong());
    }

    private LogFile fileOf(Entry file) {
        return LogFile.remote(
                file.path(),
                file.size(),
                Optional.of(file.modified()).filter(millis -> millis > 0).map(Instant::ofEpochMilli),
                work -> new Download(file, work));
    }

    private byte[] piece(String path, long offset, int length, Work work) {
        try {
            if (path.startsWith(DBFS)) {
                Map<String, ?> asked =
                        Map.of("path", path.substring(DBFS.length()), "offset", offset, "length", length);
                return Base64.getMimeDecoder()
                        .decode(api.get("/api/2.0/dbfs/read", asked, work)
                                .path("data")
                                .asText());
            }
            return api.range("/api/2.0/fs/files" + encoded(path), offset, length, work);
        } catch (WorkspaceApi.Refusal refusal) {
            throw explained(refusal, path);
        }
    }

    private static InquestException explained(InquestException refusal, String path) {
        return refusal.kind() == InquestException.Kind.PERMISSION && !path.startsWith(DBFS)
                ? new InquestException(
                        refusal.kind(),
                        "Cannot read " + path + ". Ask an admin for " + LogFeeds.RECORDS.grant() + ". "
                                + refusal.getMessage())
                : refusal;
    }

    private static String encoded(String path) {
        return ConsoleLinks.encode(path).replace("%2F", "/");
    }

    /** Reads as much as was listed. A file that is still in use may have grown since. */
    private final class Download extends BlockStream {
        private final Entry file;
        private final Work work;
        private byte[] piece = new byte[0];
        private int position;
        private long received;

        Download(Entry file, Work work) {
            this.file = file;
            this.work = work;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (position == piece.length) {
                if (received >= file.size()) {
                    return -1;
                }
                int most = received == 0 ? FIRST_PIECE : file.path().startsWith(DBFS) ? DBFS_PIECE : VOLUME_PIECE;
                piece = piece(file.path(), received, (int) Math.min(most, file.size() - received), work);
                position = 0;
                received += piece.length;
                if (piece.length == 0) {
                    throw new IOException("it was rotated while it was read. Try again.");
                }
            }
            int size = Math.min(length, piece.length - position);
            System.arraycopy(piece, position, into, offset, size);
            position += size;
            return size;
        }
    }
}
