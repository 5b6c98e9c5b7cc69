package inquest.source.databricks.rig;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The volumes and DBFS of the fake workspace. A volume's listing has two entries a page. */
public final class FakeFiles {
    private static final String DBFS = "dbfs:";
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

    private final Map<String, byte[]> files = new TreeMap<>();
    private Instant modified = Instant.parse("2026-03-11T21:10:00Z");
    private boolean isDenied;
    private boolean ignoresRanges;

    /** Takes a path under {@code /Volumes/} or {@code dbfs:/}. */
    public synchronized void put(String path, byte[] content) {
        files.put(path, content);
    }

    public synchronized void modifiedAt(Instant time) {
        modified = time;
    }

    public synchronized void deny() {
        isDenied = true;
    }

    public synchronized void ignoreRanges() {
        ignoresRanges = true;
    }

    synchronized void answer(Call call) throws IOException {
        boolean isDbfs = call.path().startsWith("/api/2.0/dbfs/");
        String path = isDbfs ? DBFS + call.query().get("path") : call.path().replaceFirst("^/api/2.0/fs/\\w+", "");
        boolean isListing =
                call.path().startsWith("/api/2.0/fs/directories") || call.path().endsWith("/dbfs/list");
        List<Map<String, Object>> entries = entries(path, isDbfs);
        if (isDenied) {
            call.fail(403, "PERMISSION_DENIED", "User does not have READ VOLUME.");
        } else if (isListing ? entries.isEmpty() : !files.containsKey(path)) {
            call.fail(404, "NOT_FOUND", "It does not exist.");
        } else if (isListing && isDbfs) {
            call.reply(Map.of("files", entries));
        } else if (isListing) {
            int from = Integer.parseInt(call.query().getOrDefault("page_token", "0"));
            int to = Math.min(entries.size(), from + 2);
            call.reply(Map.of(
                    "contents", entries.subList(from, to), "next_page_token", to < entries.size() ? "" + to : ""));
        } else if (isDbfs) {
            readDbfs(call, files.get(path));
        } else {
            download(call, files.get(path));
        }
    }

    private List<Map<String, Object>> entries(String folder, boolean isDbfs) {
        return files.keySet().stream()
                .filter(path -> path.startsWith(folder + "/") || (isDbfs && path.equals(folder)))
                .map(path -> path.indexOf('/', folder.length() + 1) < 0
                        ? path
                        : path.substring(0, path.indexOf('/', folder.length() + 1)))
                .distinct()
                .map(path -> Map.<String, Object>of(
                        "path",
                        isDbfs ? path.substring(DBFS.length()) : path + (files.containsKey(path) ? "" : "/"),
                        isDbfs ? "is_dir" : "is_directory",
                        !files.containsKey(path),
                        "file_size",
                        files.getOrDefault(path, new byte[0]).length,
                        isDbfs ? "modification_time" : "last_modified",
                        modified.toEpochMilli()))
                .toList();
    }

    private static void readDbfs(Call call, byte[] file) throws IOException {
        int offset = Integer.parseInt(call.query().get("offset"));
        int length = Integer.parseInt(call.query().get("length"));
        if (length > 1 << 20) {
            call.fail(400, "MAX_READ_SIZE_EXCEEDED", "At most 1 MB.");
            return;
        }
        byte[] piece = Arrays.copyOfRange(file, offset, Math.min(file.length, offset + length));
        call.reply(
                Map.of("bytes_read", piece.length, "data", Base64.getEncoder().encodeToString(piece)));
    }

    private void download(Call call, byte[] file) throws IOException {
        Matcher range =
                RANGE.matcher(String.valueOf(call.exchange().getRequestHeaders().getFirst("Range")));
        if (ignoresRanges || !range.matches()) {
            call.send(200, file);
        } else if (Integer.parseInt(range.group(1)) >= file.length) {
            call.fail(416, "RANGE", "Beyond the end.");
        } else {
            int end = Math.min(file.length, Integer.parseInt(range.group(2)) + 1);
            call.send(206, Arrays.copyOfRange(file, Integer.parseInt(range.group(1)), end));
        }
    }
}
