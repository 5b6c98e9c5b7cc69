package inquest.cli;

import inquest.googlesql.Analyzer;
import inquest.model.InquestException;
import inquest.text.Formats;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file of BigQuery SQL. */
final class SqlFile {
    private SqlFile() {}

    static String read(Path file) {
        try {
            // No character takes more than four bytes.
            if (Files.size(file) > 4L * Analyzer.MOST_CHARACTERS) {
                throw InquestException.input(file + " is longer than "
                        + Formats.count(Analyzer.MOST_CHARACTERS, "character") + ", the most that BigQuery runs.");
            }
            String text = Files.readString(file);
            // UTF-16 with no byte order mark passes for UTF-8.
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return text;
        } catch (CharacterCodingException e) {
            throw InquestException.input(file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw InquestException.input(
                    "Cannot read " + file + ": " + (Files.exists(file) ? e.getMessage() : "no such file") + ".");
        }
    }
}
