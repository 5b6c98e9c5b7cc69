package inquest.googlesql;

import inquest.text.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the tokens of a text, which may be cut or invalid, tell of its calls. It is far quicker than a parse. */
final class CallScan {
    /** A name before a bracket that could be a billed function. */
    record Mention(String name, Billing billing, int start) {}

    /** After these, a name and a bracket are no call. */
    private static final Set<String> BEFORE_OTHER_NAMES =
            Set.of("insert", "into", "table", "view", "function", "procedure", "exists", "call", "references", "model");

    private static final Set<String> DML = Set.of("insert", "merge", "update", "delete");

    private final List<Mention> mentions = new ArrayList<>();
    private final StringBuilder endpoints = new StringBuilder();
    private boolean hasDml;
    private boolean defines;

    CallScan(String sql) {
        SqlLexer lexer = SqlLexer.ofGoogleSql(sql.replace('\u00a0', ' ').replace('\ufeff', ' '));
        StringBuilder path = new StringBuilder();
        String beforePath = "";
        String word = "";
        int start = 0;
        boolean creates = false;
        while (lexer.nextSignificant()) {
            String text = sql.substring(lexer.start(), lexer.end());
            boolean isOpen = !path.isEmpty() && path.charAt(path.length() - 1) == '.';
            if (lexer.token() == SqlLexer.Token.WORD || lexer.token() == SqlLexer.Token.QUOTED_NAME) {
                if (!isOpen) {
                    beforePath = path.isEmpty() ? "" : word;
                    path.setLength(0);
                    start = lexer.start();
                }
                path.append(text);
                word = Names.key(text);
                creates |= word.equals("create");
                hasDml |= DML.contains(word);
                defines |= creates && (word.equals("function") || word.equals("model"));
            } else if (text.equals(".") && !path.isEmpty()) {
                path.append('.');
            } else {
                if (text.equals("(") && !path.isEmpty() && !BEFORE_OTHER_NAMES.contains(beforePath)) {
                    add(Billing.nameOf(path.toString()), start);
                } else if (lexer.token() == SqlLexer.Token.STRING && word.equals("endpoint")) {
                    endpoints.append(text);
                }
                path.setLength(0);
            }
        }
    }

    List<Mention> mentions() {
        return mentions;
    }

    boolean callsModel() {
        return mentions.stream().anyMatch(mention -> mention.billing() != Billing.IF_REMOTE);
    }

    /** A routine's call matters only in DML, and most statements that have one are not. */
    boolean isWorthParsing() {
        return defines || callsModel() || (hasDml && !mentions.isEmpty());
    }

    /** The only literals that bear on what is called. */
    String endpoints() {
        return endpoints.toString();
    }

    private void add(String name, int start) {
        Billing.of(name).ifPresent(billing -> mentions.add(new Mention(name, billing, start)));
    }
}
