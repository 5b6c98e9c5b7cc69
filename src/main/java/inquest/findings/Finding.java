package inquest.findings;

import inquest.question.Lead;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Something that a rule found wrong.
 *
 * @param subject a full table name, a day and so on
 * @param time when it was last seen
 * @param summary a plain sentence that names the subject
 * @param next what to do about it
 * @param evidence the rows that show it, the first lead being the main one
 * @param columns those of the main lead that tell most, with commas between them; empty for the usual ones
 * @param table the table whose lineage and page are worth opening
 * @param fixes SQL or settings to copy
 */
public record Finding(
        Severity severity,
        String subject,
        Instant time,
        String summary,
        Stake stake,
        String next,
        List<Lead> evidence,
        String columns,
        Optional<String> table,
        List<Fix> fixes) {
    static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::severity)
            .thenComparing(Finding::time, Comparator.reverseOrder())
            .thenComparing(Finding::subject);

    /** From worst to least. */
    public enum Severity {
        HIGH,
        MEDIUM,
        LOW;

        static Severity highIf(boolean isHigh) {
            return isHigh ? HIGH : MEDIUM;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A text to copy, which Inquest never runs. */
    public record Fix(String title, String text) {}

    static Finding of(
            Severity severity,
            String subject,
            Instant time,
            String summary,
            Stake stake,
            String next,
            Lead... evidence) {
        return new Finding(
                severity, subject, time, summary, stake, next, List.of(evidence), "", Optional.empty(), List.of());
    }

    Finding onTable(String name) {
        return new Finding(severity, subject, time, summary, stake, next, evidence, columns, Optional.of(name), fixes);
    }

    Finding fixedBy(List<Fix> offered) {
        return new Finding(severity, subject, time, summary, stake, next, evidence, columns, table, offered);
    }

    Finding showing(String names) {
        return new Finding(severity, subject, time, summary, stake, next, evidence, names, table, fixes);
    }
}
