package inquest.source.demo;

import org.jspecify.annotations.Nullable;

/**
 * One start of a workload.
 *
 * @param id 32 hexadecimal digits
 * @param user an email address
 * @param team the user's, if any
 * @param traced whether its statements leave audit events and lineage
 */
record Run(
        Workload workload,
        Workload.Tool tool,
        String id,
        String user,
        @Nullable String team,
        boolean traced) {
    static String address(String user) {
        return user + "@example.com";
    }

    /** The id as the number that a Databricks job run has. */
    String number() {
        return Long.toString(Long.parseLong(id, 0, 12, 16));
    }

    /** An address from the ranges that are reserved for documentation. */
    String ip() {
        return (tool.isAttended() ? "203.0.113." : "198.51.100.") + (10 + Math.floorMod(user.hashCode(), 200));
    }
}
