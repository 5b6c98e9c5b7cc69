package inquest.ui.control;

import inquest.text.Formats;
import inquest.text.SecretMask;
import inquest.text.SqlLexer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javafx.scene.control.Button;
import javafx.scene.control.IndexRange;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.kordamp.ikonli.feather.Feather;

/** Read-only, highlighted SQL or JSON, as tall as its text up to a limit. Copying from it masks secrets. */
public final class SqlView extends StackPane {
    /** Laying out more than this would block the window. */
    private static final int MOST_SHOWN = 30_000;

    private static final int LONGEST_HIGHLIGHTED_LINE = 2_000;

    private static final Set<String> KEYWORDS = Set.of("""
            all alter and as asc begin between by call case cast cluster commit copy create cross declare default delete \
            desc describe distinct drop else end except exists false from full grant group having if in inner insert \
            intersect interval into is join left like limit matched merge not null on optimize options or order outer \
            over partition qualify replace revoke right select set show table temp temporary then to true truncate \
            undrop union unnest update using values view when where window with""".split(" ", -1));

    private final CodeArea area;

    public SqlView(Desk desk, String sql, double maxHeight) {
        this(desk, sql, maxHeight, true);
    }

    /** For a log or a stack trace. */
    public static SqlView plain(Desk desk, String text, double maxHeight) {
        return new SqlView(desk, text, maxHeight, false);
    }

    private SqlView(Desk desk, String sql, double maxHeight, boolean isSql) {
        String text = sql.replace("\r\n", "\n").replace('\r', '\n').stripTrailing();
        String shown = text.length() <= MOST_SHOWN
                ? text
                : text.substring(0, MOST_SHOWN) + "\n-- " + Formats.count(text.length() - MOST_SHOWN, "more character")
                        + "; the Copy button takes them all";
        area = new CodeArea(shown) {
            @Override
            public void copy() {
                IndexRange range = getSelection();
                int end = Math.min(range.getEnd(), Math.min(text.length(), MOST_SHOWN));
                if (range.getStart() < end) {
                    desk.copyMasked(SecretMask.apply(text, range.getStart(), end));
                }
            }
        };
        area.setEditable(false);
        area.setWrapText(true);
        area.setAccessibleText(isSql ? "SQL" : "Text");
        if (isSql && !shown.isEmpty() && shown.lines().allMatch(line -> line.length() <= LONGEST_HIGHLIGHTED_LINE)) {
            highlight(shown);
        }
        area.moveTo(0);
        area.showParagraphAtTop(0);
        getStyleClass().add("sql-view");
        getChildren().add(new VirtualizedScrollPane<>(area));
        setMinHeight(USE_PREF_SIZE);
        widthProperty().subscribe(width -> setPrefHeight(Math.min(maxHeight, heightOf(shown, width.doubleValue()))));
    }

    /** A titled statement that is there to be copied. */
    public static VBox toCopy(Desk desk, String title, String sql) {
        Button copy = Widgets.tinyButton("Copy: " + title, Feather.COPY, () -> desk.copy(sql));
        return new VBox(4, Widgets.row(Widgets.label(title, "section-title"), copy), new SqlView(desk, sql, 420));
    }

    /** Gives a line a style class, such as those of a difference. */
    public void markLine(int line, String style) {
        if (line < area.getParagraphs().size()) {
            area.setParagraphStyle(line, List.of(style));
        }
    }

    public void scrollToLine(int line) {
        area.showParagraphAtTop(Math.max(0, Math.min(line, area.getParagraphs().size() - 1)));
    }

    /** An estimate, since the text area knows its height only after a layout that this height decides. */
    private static double heightOf(String text, double width) {
        int columns = (int) Math.max(20, (width - 40) / 7.6);
        return 20
                + 16.0
                        * text.lines()
                                .mapToInt(line -> 1 + line.length() / columns)
                                .sum();
    }

    private void highlight(String text) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        SqlLexer lexer = new SqlLexer(text);
        while (lexer.next()) {
            List<String> style = switch (lexer.token()) {
                case COMMENT -> List.of("comment");
                case STRING, NUMBER -> List.of("literal");
                case WORD ->
                    KEYWORDS.contains(text.substring(lexer.start(), lexer.end()).toLowerCase(Locale.ROOT))
                            ? List.of("keyword")
                            : List.of();
                default -> List.of();
            };
            spans.add(style, lexer.end() - lexer.start());
        }
        area.setStyleSpans(0, spans.create());
    }
}
