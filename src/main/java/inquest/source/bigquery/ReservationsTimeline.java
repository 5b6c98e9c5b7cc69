package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;

/** {@code INFORMATION_SCHEMA.RESERVATIONS_TIMELINE}: the capacity that is billed, minute by minute. */
public final class ReservationsTimeline {
    /** A fetch adds up {@code per_second_details} in the warehouse, as the two {@code detailed_} columns. */
    public static final Feed FEED = Feed.named(
                    "bigquery.reservations-timeline", "INFORMATION_SCHEMA.RESERVATIONS_TIMELINE")
            .columns("""
                    period_start TIME, reservation TEXT reservation_id reservation_name, project_id TEXT, edition TEXT,
                    baseline LONG slots_assigned slot_capacity, autoscaled LONG autoscale.current_slots,
                    period_autoscale_slot_seconds LONG, per_second_details JSON, is_creation_region BOOL,
                    detailed_baseline LONG, detailed_autoscaled LONG
                    """)
            .marks("slots_assigned", "period_autoscale_slot_seconds", "per_second_details")
            .foreign("period_slot_ms")
            .lag(Duration.ofMinutes(15))
            .grant("roles/bigquery.resourceViewer on the reservations' admin project")
            .map(Topic.RESERVATIONS, """
                    SELECT reservation || '/' || epoch(period_start)::BIGINT AS id, period_start AS time, reservation,
                        project_id AS project, nullif(upper(edition), 'EDITION_UNSPECIFIED') AS edition,
                        coalesce(detailed_baseline, sum_within(per_second_details, 'slots_assigned'), baseline * 60)
                            AS baseline_seconds,
                        coalesce(period_autoscale_slot_seconds, detailed_autoscaled,
                            sum_within(per_second_details, 'autoscale_current_slots'), autoscaled * 60,
                            CASE WHEN list_has_any(given_columns(), ['autoscaled', 'per_second_details',
                                'period_autoscale_slot_seconds']) THEN 0 END) AS autoscaled_seconds,
                        NOT is_creation_region AS is_standby,
                        version_rank('succeeded', 'table', NULL::TIMESTAMP) + coalesce(autoscaled_seconds, 0)
                            + if(coalesce(period_autoscale_slot_seconds::VARCHAR, per_second_details) IS NULL, 0, 1 << 30)
                            AS rank
                    FROM native
                    """)
            .build("reservation", "period_start");

    private ReservationsTimeline() {}
}
