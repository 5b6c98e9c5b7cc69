package inquest.findings;

import inquest.question.Lead;
import java.util.Locale;

/**
 * Something that a rule found wrong.
 *
 * @param subject a full table name, a day and so on; a rule has one finding for each
 * @param evidence the rows that show it, titled with the next step
 */
public record Finding(String rule, Severity severity, String subject, String summary, Lead evidence) {
    /** From worst to least. */
    public enum Severity {
        HIGH,
        MEDIUM;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
