package inquest.findings;

import inquest.question.Lead;
import inquest.store.Db;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * A stored record that a pasted text is about.
 *
 * @param title what it is; for a table, which has no lead, its name
 * @param remark its error, in one line
 * @param words what to seek in the triage table for it
 */
public record Match(String title, String remark, String words, Optional<Lead> lead, Optional<Instant> time) {
    public static List<Match> all(Db db, Pasted pasted, ZoneId zone) {
        return List.of();
    }
}
