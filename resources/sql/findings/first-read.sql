-- The time of the oldest stored use of a table, among the records that risky-changes.sql reads.
SELECT least(
    (SELECT min(start_time) FROM statements
        WHERE tables IS NOT NULL AND NOT regexp_matches(coalesce(type, ''), '^(DROP|GRANT|REVOKE|SCRIPT|SHOW)')),
    (SELECT min(coalesce(first_time, time)) FROM accesses),
    (SELECT min(time) FROM events WHERE kind = 'read')) AS time
