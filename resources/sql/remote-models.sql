-- Macros for the calls of remote models and their tokens.

-- The lines of statements.calls, each as a list. See CallSummary.
CREATE MACRO call_lines(calls) AS [string_split(line, chr(9)) FOR line IN string_split(calls, chr(10))];

-- Whether a CREATE statement makes a routine that is remote, or that calls a remote model.
CREATE MACRO defines_remote(ddl) AS CASE WHEN regexp_matches(ddl, '(?i)remote|\b(ml|ai)`?\s*\.')
    THEN coalesce(regexp_matches(calls_in(ddl), '^(remote|embedding|generation|service)'),
        regexp_matches(ddl, '(?i)\bremote\s+with\s+connection\b'))
    ELSE false END;

-- dataset.name means the job's own project.
CREATE MACRO name_in(name, project) AS
    if(name LIKE '%.%' AND name NOT LIKE '%.%.%' AND name NOT ILIKE '_session.%', coalesce(project || '.', '') || name, name);

-- The clock hours that a span touches. Spans are joined hour by hour, since a join on ranges alone is slow.
CREATE MACRO hours_of(since, until) AS range(date_trunc('hour', since), until, INTERVAL 1 HOUR);

-- An endpoint may be named with or without its version.
CREATE MACRO base_model(name) AS regexp_replace(name, '(@.*|-00\d)$', '');
