package inquest.source.bigquery;

import inquest.model.InquestException;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The table that Cloud Billing exports to, or a view of it. */
public record BillingTable(String project, String dataset, String table) {
    private static final Pattern NAME = Pattern.compile("`?(.+)[.:]([^.:]+)\\.([^.:`]+)`?");

    public BillingTable {
        project = Names.project(project);
        dataset = Names.dataset(dataset);
        table = Names.table(table);
    }

    public static BillingTable parse(String text) {
        Matcher name = NAME.matcher(text.strip());
        if (!name.matches()) {
            throw InquestException.input("\"" + text + "\" is not a billing export. Write its table as"
                    + " project.dataset.gcp_billing_export_resource_v1_ACCOUNT.");
        }
        return new BillingTable(name.group(1), name.group(2), name.group(3));
    }

    public String text() {
        return project + "." + dataset + "." + table;
    }

    /** Names the projects, so that adding one makes the next fetch read the past again. */
    String scope(List<String> projects) {
        return String.join(", ", new TreeSet<>(projects)) + " in " + text();
    }
}
