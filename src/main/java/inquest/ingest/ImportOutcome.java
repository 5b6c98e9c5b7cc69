package inquest.ingest;

import inquest.model.InquestException;
import inquest.text.Formats;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** What became of one file. */
public sealed interface ImportOutcome {
    Path file();

    /** One line for the user, which names the file. */
    String summary();

    /**
     * The file is in the store.
     *
     * @param feed the title of the feed that it was read as
     * @param rows the file's rows, repeats included
     * @param added the records that the source did not have
     * @param notes sentences on what the user might not expect
     * @param lacksLocation whether it is priced as US only because neither it nor the user named a location
     */
    record Imported(
            Path file,
            String source,
            String feed,
            String format,
            long rows,
            long added,
            List<String> notes,
            boolean lacksLocation)
            implements ImportOutcome {
        @Override
        public String summary() {
            return file + ": " + feed + " (" + format + "), " + Formats.count(rows, "row") + ", " + Formats.count(added)
                    + " new in source " + source + "."
                    + notes.stream().map(note -> " " + note).collect(Collectors.joining());
        }
    }

    /** The file lay in a folder and is of no known feed. */
    record Skipped(Path file, String reason) implements ImportOutcome {
        @Override
        public String summary() {
            return file + ": skipped, since " + reason;
        }
    }

    /** The file changed nothing. */
    record Failed(Path file, InquestException.Kind kind, String cause) implements ImportOutcome {
        @Override
        public String summary() {
            return file + " was not imported: " + cause;
        }
    }
}
