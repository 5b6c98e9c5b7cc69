package inquest.ui.triage;

import org.controlsfx.control.textfield.CustomTextField;

/** A one-line field that takes pasted text of many lines. */
final class PasteField extends CustomTextField {
    private String pasted = "";

    /** A plain field would drop the line breaks, and so join words. */
    @Override
    public void replaceSelection(String text) {
        pasted = text;
        super.replaceSelection(inOneLine(text));
    }

    /** Its text, with the line breaks back in it unless it was edited. They end the comments of SQL. */
    String original() {
        return getText().equals(inOneLine(pasted)) ? pasted : getText();
    }

    private static String inOneLine(String text) {
        return text.replaceAll("\\s+", " ");
    }
}
