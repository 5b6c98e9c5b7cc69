package inquest.source.demo;

/**
 * Something on Databricks that bills by the hour.
 *
 * @param idleMinutes how long it stays up after its last statement
 */
record Compute(Kind kind, String name, String owner, String sku, int dbusPerHour, int idleMinutes) {
    enum Kind {
        WAREHOUSE("SQL"),
        ALL_PURPOSE("ALL_PURPOSE"),
        JOB_CLUSTER("JOBS"),
        SERVERLESS_JOB("JOBS"),
        PIPELINE("DLT"),
        NOTEBOOK("INTERACTIVE");

        private final String product;

        Kind(String product) {
            this.product = product;
        }

        String product() {
            return product;
        }

        /** Whether its usage names the run that caused it. */
        boolean isOwnedByARun() {
            return this == JOB_CLUSTER || this == SERVERLESS_JOB;
        }

        boolean isCluster() {
            return this == JOB_CLUSTER || this == ALL_PURPOSE;
        }
    }
}
