package inquest.source.bigquery;

import inquest.model.InquestException;
import java.util.function.Function;

/** One project in one region, whose INFORMATION_SCHEMA can be queried. */
record Region(GoogleApi google, String billingProject, String project, String name) {
    String scope() {
        return RegionalJobs.scope(project, name);
    }

    /** A view as a FROM clause names it. */
    String view(String view) {
        return MetadataQueries.informationSchema(project, name) + "." + view;
    }

    QueryRunner runner(Function<Refusal, InquestException> explain) {
        return new QueryRunner(google, billingProject, name, explain);
    }
}
