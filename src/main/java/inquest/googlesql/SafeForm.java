package inquest.googlesql;

/** The ways to store the input of a remote model before the statement that calls it. */
public enum SafeForm {
    TEMP("With the input in a temp table, run as one script"),
    DATAFORM("For Dataform, with pre_operations"),
    TABLE("With a plain table, if the steps are separate jobs");

    private final String title;

    SafeForm(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
