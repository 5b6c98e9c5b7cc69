package inquest.googlesql;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a statement risks by its calls to remote models.
 *
 * @param from where it starts in its script, and {@code to} where it ends; both 0 if it could not be parsed
 * @param target what it writes, as written, or empty
 * @param explanation whole sentences
 * @param rewrites texts that give the same rows without the risk; none if the explanation says why
 */
public record CheckedStatement(
        int line,
        int from,
        int to,
        Verdict verdict,
        String target,
        List<String> functions,
        String explanation,
        Map<SafeForm, String> rewrites,
        Optional<String> whyNoRewrite) {

    /** What to do where no rewrite is offered. */
    public static final String BY_HAND = "By hand: store the rows that need the call, with their key, in a temp table;"
            + " call the model on all of that table; then write the results by that key.";

    /** From worst to best. */
    public enum Verdict {
        /** DML, with a call whose input is narrowed. */
        RISKY,
        /** The same in a query, which a tool may wrap in DML. */
        RISKY_IN_DML,
        UNKNOWN,
        SAFE;

        public String title() {
            return this == RISKY_IN_DML ? "risky in DML" : Names.key(name());
        }
    }

    static CheckedStatement unknown(int line, List<String> functions, String explanation) {
        return new CheckedStatement(
                line, 0, 0, Verdict.UNKNOWN, "", functions, explanation, Map.of(), Optional.empty());
    }
}
