package inquest.source.bigquery;

import inquest.model.InquestException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Checks the names that enter SQL, URLs and log filters, where they cannot be bound. */
final class Names {
    private static final Pattern PROJECT = Pattern.compile("([a-z0-9][a-z0-9.-]*:)?[a-z][a-z0-9-]{0,61}[a-z0-9]");
    private static final Pattern REGION = Pattern.compile("us|eu|[a-z]+-[a-z0-9-]{0,40}[a-z0-9]");
    private static final Pattern DATASET = Pattern.compile("\\w{1,1024}");
    private static final Pattern TABLE = Pattern.compile("[\\p{L}\\p{M}\\p{N}\\p{Pc}\\p{Pd}\\p{Zs}]{1,1024}");
    private static final Pattern SERVICE_ACCOUNT = Pattern.compile("[a-z0-9._-]+@[a-z0-9.-]+\\.gserviceaccount\\.com");

    private Names() {}

    static String project(String text) {
        return checked(text.strip(), PROJECT, "a project id. Write the id, such as acme-prod, not the name or number");
    }

    static boolean isProject(String text) {
        return PROJECT.matcher(text).matches();
    }

    /** Spelled as a job's location: US, EU or europe-west2. */
    static String region(String text) {
        String region = checked(
                text.strip().toLowerCase(Locale.ROOT).replaceFirst("^region-", ""),
                REGION,
                "a BigQuery region. Write US, EU or a region such as europe-west2");
        return region.length() == 2 ? region.toUpperCase(Locale.ROOT) : region;
    }

    static String dataset(String text) {
        return checked(text, DATASET, "a dataset's name. Use letters, digits and underscores");
    }

    static String table(String text) {
        return checked(text, TABLE, "a table's name. Use letters, digits, underscores, dashes and spaces");
    }

    static String serviceAccount(String text) {
        return checked(
                text.strip(),
                SERVICE_ACCOUNT,
                "a service account. Write its address, such as reader@acme-prod.iam.gserviceaccount.com");
    }

    private static String checked(String text, Pattern pattern, String expectation) {
        if (!pattern.matcher(text).matches()) {
            throw InquestException.input("\"" + text + "\" is not " + expectation + ".");
        }
        return text;
    }
}
