package inquest.ui.control;

import atlantafx.base.theme.Styles;
import inquest.question.Lead;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The small controls that all screens are made of, so that they look alike. */
public final class Widgets {
    private Widgets() {}

    public static Label label(String text, String... styles) {
        Label label = new Label(text);
        label.getStyleClass().addAll(styles);
        return label;
    }

    /** A label that wraps, and takes the height it needs. */
    public static Label paragraph(String text, String... styles) {
        return wrapping(label(text, styles));
    }

    public static <T extends Labeled> T wrapping(T label) {
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> {
            link.setVisited(false);
            action.run();
        });
        return link;
    }

    /** A button to a page of the vendor's console. */
    public static Button page(Session session, String title, URI address) {
        return button(title, Feather.EXTERNAL_LINK, () -> session.desk().browse(address));
    }

    public static Hyperlink lead(Session session, Lead lead) {
        Hyperlink link = link(
                lead.title(),
                () -> session.open(
                        Place.of(lead),
                        lead.window().map(Period::of).orElse(session.period().get())));
        link.setGraphic(icon(Feather.ARROW_RIGHT, Theme.Role.ACCENT));
        link.getStyleClass().add("lead");
        return wrapping(link);
    }

    public static Button button(String text, Ikon icon, Runnable action) {
        Button button = new Button(text, new FontIcon(icon));
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    /** A button that is only an icon; its name is its tooltip, and what a screen reader says. */
    public static Button iconButton(String name, Ikon icon, Runnable action) {
        Button button = button("", icon, action);
        button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        button.setTooltip(new Tooltip(name));
        button.setAccessibleText(name);
        return button;
    }

    /** An {@link #iconButton} that fits in a line of text. */
    public static Button tinyButton(String name, Ikon icon, Runnable action) {
        Button button = iconButton(name, icon, action);
        button.getStyleClass().add("tiny");
        return button;
    }

    /** The first line of a detail pane, which leaves room for the pane's close button. */
    public static HBox statusHeading(String status, Node... rest) {
        Label state = showStatus(label("", Styles.TITLE_4), status);
        state.setMinWidth(Region.USE_PREF_SIZE);
        HBox heading = row(state);
        heading.getChildren().addAll(rest);
        heading.setPadding(new Insets(0, 30, 0, 0));
        return heading;
    }

    /** Shows a status as an icon in its colour and a word. */
    public static <T extends Labeled> T showStatus(T target, String status) {
        Ikon shape = switch (status) {
            case "succeeded" -> Feather.CHECK;
            case "failed" -> Feather.X_CIRCLE;
            case "denied" -> Feather.LOCK;
            case "canceled" -> Feather.SLASH;
            case "running" -> Feather.PLAY;
            case "queued" -> Feather.CLOCK;
            default -> Feather.HELP_CIRCLE;
        };
        target.setGraphic(icon(shape, roleOf(status)));
        target.setText(status);
        return target;
    }

    public static FontIcon icon(Ikon shape, Theme.Role role) {
        FontIcon icon = new FontIcon(shape);
        icon.getStyleClass().add("role-" + role.name().toLowerCase(Locale.ROOT));
        return icon;
    }

    public static Theme.Role roleOf(String status) {
        return switch (status) {
            case "succeeded" -> Theme.Role.SUCCESS;
            case "failed" -> Theme.Role.DANGER;
            case "denied", "canceled" -> Theme.Role.WARNING;
            case "running", "queued" -> Theme.Role.ACCENT;
            default -> Theme.Role.MUTED;
        };
    }

    public static HBox row(Node... children) {
        HBox row = new HBox(8, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** A row that wraps. */
    public static FlowPane flow(List<? extends Node> children) {
        FlowPane flow = new FlowPane(6, 6);
        flow.getChildren().addAll(children);
        return flow;
    }

    /** Pushes apart its neighbours in a row. */
    public static Region spacer() {
        return grow(new Region());
    }

    /** Lets a node take the free space of its row or column. */
    public static <T extends Node> T grow(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static VBox section(String title, Node... content) {
        VBox section = new VBox(4, label(title, "section-title"));
        section.getChildren().addAll(content);
        return section;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    /** What stands in for missing content: what is the matter, why, and what to do next. */
    public static VBox emptyState(String title, List<String> reasons, Node... nextSteps) {
        VBox box = new VBox(8, paragraph(title, Styles.TITLE_4));
        reasons.forEach(reason -> box.getChildren().add(paragraph(reason, Styles.TEXT_MUTED)));
        box.getChildren().addAll(nextSteps);
        box.getStyleClass().add("empty-state");
        return box;
    }

    /** Hides a node and frees its space, or brings it back. */
    public static void showIf(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }
}
