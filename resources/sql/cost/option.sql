-- One option of some objects: name, is_known, and value, which is NULL where it is not set.
-- Takes the kind of object, the option, and the objects with their name, dataset, project and location.
WITH
    asked AS (SELECT {} AS kind, {} AS option),
    options AS (FROM object_options WHERE kind = (SELECT kind FROM asked)),
    fetches AS (SELECT project, location, time AS fetched FROM options WHERE name IS NULL),
    given AS (
        SELECT name AS object, value, time FROM options LEFT JOIN fetches USING (project, location)
        WHERE option = (SELECT option FROM asked) AND (fetched IS NULL OR time >= fetched)),
    -- A file of one other option says nothing of this one.
    imported AS (
        SELECT dataset FROM options WHERE time IS NULL AND (
            SELECT count(DISTINCT option) > 1 OR bool_or(option = (SELECT option FROM asked))
            FROM options WHERE time IS NULL))
-- Files have no date, so a fetch overrules them, and two that disagree leave it unknown.
SELECT name, CASE WHEN min(value) = max(value) THEN min(value) END AS value,
    if(count(object) > 0, min(value) = max(value), bool_or(fetched IS NOT NULL OR dataset IN (FROM imported))) IS TRUE
        AS is_known
FROM {} LEFT JOIN fetches USING (project, location)
LEFT JOIN given ON object = name AND (fetched IS NULL OR given.time IS NOT NULL)
GROUP BY name
