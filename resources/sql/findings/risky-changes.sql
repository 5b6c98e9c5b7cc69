-- Drops and broad grants in the window, with how many others read their object in the days before.
-- Takes the window with days.
-- Needs catalog/macros.sql.
WITH
    asked AS MATERIALIZED (SELECT *, since - to_days(ceil(days)::INTEGER) AS look_back FROM {}),
    logged AS MATERIALIZED (
        SELECT id, platform, time, "user", kind, action, method, object, location, parameters FROM events
        WHERE kind IN ('drop', 'grant') AND status = 'succeeded' AND object IS NOT NULL
            AND time >= if(kind = 'drop', (SELECT since FROM asked), (SELECT look_back FROM asked))
            AND time < (SELECT until FROM asked)),
    -- Where the audit log is denied or late, the SQL tells.
    sent AS MATERIALIZED (
        SELECT rowid AS stored_row, id, platform, project, start_time AS time, "user", preview FROM statements
        WHERE status = 'succeeded' AND regexp_matches(type, '^(DROP|GRANT|REVOKE)') AND start_time < (SELECT until FROM asked)
            AND start_time >= if(starts_with(type, 'DROP'), (SELECT since FROM asked), (SELECT look_back FROM asked))),
    whole AS (
        SELECT rowid AS stored_row, text FROM statements
        WHERE rowid IN (SELECT stored_row FROM sent WHERE ends_with(preview, '…'))),
    said AS MATERIALIZED (
        SELECT id, platform, time, "user", text, split_part(effect_verb(effect), '-', 1) AS kind,
            effect_name(effect, platform, project) AS object
        FROM (SELECT sent.*, coalesce(whole.text, preview) AS text, effect_of(coalesce(whole.text, preview)) AS effect
            FROM sent LEFT JOIN whole USING (stored_row))),
    deltas AS (
        SELECT id, platform, time, "user", object, true AS is_logged, unnest(CASE
            WHEN platform = 'bigquery' THEN list_concat([
                {adds: upper(d.action) = 'ADD', privilege: d.role, grantee: d.member}
                FOR d IN json_transform(parameters -> '$.bindingDeltas', '[{"action": "VARCHAR", "role": "VARCHAR", "member": "VARCHAR"}]')],
                [{adds: upper(d.action) = 'ADD', privilege: d.access.role,
                    grantee: coalesce(d.access.specialGroup, d.access.iamMember, 'domain:' || d.access.domain, d.access.userByEmail, d.access.groupByEmail)}
                FOR d IN json_transform(if(json_exists(parameters, '$.bindingDeltas'), NULL, parameters -> '$.accessChanges'),
                    '[{"action": "VARCHAR", "access": {"role": "VARCHAR", "specialGroup": "VARCHAR", "iamMember": "VARCHAR",
                        "domain": "VARCHAR", "userByEmail": "VARCHAR", "groupByEmail": "VARCHAR"}}]')])
            ELSE [{adds: len(c."add") > 0, privilege: array_to_string(coalesce(nullif(c."add", []), c.remove), ', '), grantee: c.principal}
                FOR c IN json_transform(try_cast(parameters ->> '$.changes' AS JSON),
                    '[{"principal": "VARCHAR", "add": ["VARCHAR"], "remove": ["VARCHAR"]}]')]
            END, recursive := true)
        FROM logged WHERE kind = 'grant'
        UNION ALL
        SELECT id, platform, time, "user", object, false, lower(part.verb) = 'grant', replace(part.privilege, '`', ''),
            trim(unnest(string_split(part.grantees, ',')), ' `"'';' || chr(10) || chr(13))
        FROM (SELECT *, regexp_extract(text, '(?is)\b(grant|revoke)\s+(.+?)\s+on\s.+?\s(?:to|from)\s+([^;]+)', ['verb', 'privilege', 'grantees']) AS part
            FROM said WHERE kind = 'grant')),
    judged AS MATERIALIZED (
        SELECT *, regexp_matches(grantee, '(?i)^(account users|users|(specialGroup:)?all(Authenticated)?Users|domain:.+)$') AS to_all
        FROM deltas),
    grants AS (
        SELECT id, platform, time, "user", 'grant' AS kind, object, is_logged, privilege, grantee, to_all,
            EXISTS (FROM judged AS undone WHERE undone.object = given.object AND undone.grantee = given.grantee
                AND undone.adds IS NOT TRUE AND undone.time > given.time + INTERVAL 1 SECOND) AS is_revoked
        FROM judged AS given
        WHERE adds AND (to_all OR regexp_matches(privilege, '(?i)\ball.privileges\b|^all$|^owner$|^roles/(owner|bigquery\.(admin|dataowner))$'))
        -- A grant that a schedule repeats changes nothing.
        QUALIFY count(DISTINCT date_trunc('hour', time)) OVER (PARTITION BY object, grantee) < 3),
    changes AS MATERIALIZED (
        FROM (FROM grants
            UNION ALL BY NAME
            SELECT * EXCLUDE (parameters, method), true AS is_logged FROM logged
            WHERE kind = 'drop' AND regexp_matches(concat(action, method), '(?i)table|schema|catalog|dataset')
                AND (parameters ->> '$.reason') IS DISTINCT FROM 'EXPIRED'
            UNION ALL BY NAME
            SELECT * EXCLUDE (text), false AS is_logged FROM said WHERE kind = 'drop')
        WHERE time >= (SELECT since FROM asked)),
    uses AS MATERIALIZED (
        SELECT unnest([name, above(name), above(above(name))]) AS object, * FROM (
            SELECT unnest(string_split(tables, chr(10))) AS name, "user", true AS reads, first, last FROM (
                SELECT tables, "user", min(start_time) AS first, max(start_time) AS last FROM statements
                WHERE EXISTS (FROM changes) AND status = 'succeeded' AND NOT regexp_matches(coalesce(type, ''), '^(DROP|GRANT|REVOKE|SCRIPT|SHOW)')
                    AND start_time >= (SELECT look_back FROM asked) AND start_time < (SELECT until FROM asked)
                GROUP BY ALL)
            UNION ALL
            SELECT unnest([source, target]), "user", unnest([true, false]), first, last FROM (
                SELECT source, target, "user", min(coalesce(first_time, time)) AS first, max(time) AS last FROM accesses
                WHERE EXISTS (FROM changes) AND time >= (SELECT look_back FROM asked) AND time < (SELECT until FROM asked)
                GROUP BY ALL)
            UNION ALL
            SELECT object, "user", kind = 'read', min(time), max(time) FROM events
            WHERE EXISTS (FROM changes) AND kind IN ('read', 'write', 'create') AND status = 'succeeded'
                AND time >= (SELECT look_back FROM asked) AND time < (SELECT until FROM asked)
            GROUP BY ALL)),
    weighed AS (
        SELECT changes.*, count(DISTINCT uses."user") FILTER (is_other_reader) AS readers,
            arg_max(uses."user", (last, uses."user")) FILTER (is_other_reader) AS reader,
            bool_or(name = changes.object) AS is_table, bool_or(last > time) AS is_used_since
        FROM changes LEFT JOIN uses USING (object), asked,
            LATERAL (SELECT reads AND uses."user" IS DISTINCT FROM changes."user" AND first < time
                AND last >= time - to_days(ceil(days)::INTEGER) AS is_other_reader)
        GROUP BY ALL)
FROM weighed
-- What was used after its drop has been made again.
WHERE NOT (kind = 'drop' AND is_used_since IS TRUE)
QUALIFY row_number() OVER (PARTITION BY object ORDER BY readers = 0, kind, is_revoked, to_all DESC, is_logged DESC, time DESC, id) = 1
