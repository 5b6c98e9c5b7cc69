# Databricks SQL and Unity Catalog. docs/triage.md describes the format.
format: 1
rows:
  - id: slow-sql
    platforms: [databricks]
    symptom: A SQL query is slow
    keywords: [warehouse, dashboard, latency, performance, queued, waiting, duration, hangs, stuck]
    open: Query history, at the statement's time split
    why: It tells waiting from compiling, executing and fetching, and each has a different cure.
    skip: Query history itself if the SQL ran on an all-purpose cluster. Those are absent, so use the Spark UI.
    moves:
      - Time spent waiting for compute is a warehouse that was starting. Time spent queued is one that was full.
      - For a long compile, look for deeply nested views or very many files.
      - For a long execution, compare bytes read and spill with the last good run, then open the query profile.
      - A long fetch is a large result or a slow client. It comes on top of the total duration.
    buttons:
      - {label: Show the slowest statements, tab: queries, sort: -duration_ms}
      - {label: Show what queued, tab: queries, filter: queued_ms>10s, sort: -queued_ms}
      - {label: Show what is running, tab: queries, filter: "status:running,queued"}

  - id: syntax-error
    platforms: [databricks]
    symptom: SQL fails with a syntax error
    keywords: [parse, typo, generated, template]
    errors: [PARSE_SYNTAX_ERROR, ParseException, Syntax error at or near]
    open: Query history
    why: It has the exact text that was sent, with the error and its position.
    skip: The Spark UI. A statement that does not parse starts no Spark job, so nothing is there.
    moves:
      - Open the failed statement and read the text just before the position given.
      - If a tool built the SQL, look for an empty variable or an unescaped quote.
    buttons:
      - {label: Show syntax errors, tab: queries, filter: "status:failed error:*syntax*"}

  - id: copy-into-format
    platforms: [databricks]
    symptom: COPY INTO fails with a format error
    keywords: [load, file, corrupt, malformed, csv, json, parquet, schema mismatch]
    errors: [FAILED_READ_FILE, MALFORMED_RECORD_IN_PARSING, COPY_INTO_SCHEMA_MISMATCH_WITH_TARGET_TABLE,
      is not a Parquet file, Error while reading file]
    open: Query history, then the driver log
    why: The error names the file that could not be read, and the driver log has the parser's full complaint.
    skip: A rerun. It reads the same file and fails the same way.
    moves:
      - Take the file's name from the error.
      - Compare that file with FILEFORMAT and FORMAT_OPTIONS, and with one that loaded.
      - Repair the file, move it away or exclude it with PATTERN. Then run again; files already loaded are skipped.
    buttons:
      - {label: Show failed loads, tab: queries, filter: "status:failed type:COPY"}
      - {label: Show errors in logs, question: log-errors}
      - {label: "Open Compute, for the driver log", page: compute}

  - id: ingest-403
    platforms: [databricks]
    symptom: Ingestion fails with 403
    keywords: [forbidden, connection, connector, lakeflow connect, service principal, credential, storage, source]
    errors: [403 Forbidden, "Status Code: 403", HTTP 403, AuthorizationPermissionMismatch, AccessDeniedException]
    open: The connection, to see which service principal it uses
    why: A 403 means that the source was reached and refused that identity.
    skip: The connection string. A wrong host or port gives a timeout or a lookup failure, not a 403.
    moves:
      - Find the service principal behind the connection or storage credential. It is not the person who ran the job.
      - Check its rights at the source. A refusal there does not reach the Databricks audit log.
      - Check whether it lost a grant in Unity Catalog around the first failure.
    copy:
      - label: Inspect a connection
        text: |
          DESCRIBE CONNECTION `<connection>`;
          SHOW GRANTS ON CONNECTION `<connection>`;
    buttons:
      - {label: "Open Catalog Explorer, for the connection", page: explore/data}
      - {label: Show denied calls, tab: audit, filter: "status:denied", by: [user, object]}
      - {label: Show grant changes, tab: audit, filter: "kind:grant"}

  - id: permission-denied
    platforms: [databricks]
    symptom: A statement is denied access
    keywords: [permission, privilege, grant, revoke, "42501"]
    errors: [INSUFFICIENT_PERMISSIONS, PERMISSION_DENIED, User does not have]
    open: The audit log, for denied calls and grant changes
    why: It shows who was refused what, and who changed a grant just before.
    skip: Cluster logs. Unity Catalog refuses before any data is read.
    moves:
      - Read which privilege the error names. A read needs USE CATALOG, USE SCHEMA and SELECT.
      - Look for a revoke, or a change to a group, before the first denial.
    buttons:
      - {label: Show denied calls, tab: audit, filter: "status:denied", by: [user, object]}
      - {label: Show grant changes, tab: audit, filter: "kind:grant"}

  - id: no-system-tables
    platforms: [databricks]
    symptom: The system tables are missing or cannot be read
    keywords: [enable, system schema, system catalog, account admin, unity catalog, dbutils.system.enable]
    errors: ["does not have USE SCHEMA on Schema 'system", "does not have USE CATALOG on Catalog 'system",
      "does not have SELECT on Table 'system", "TABLE_OR_VIEW_NOT_FOUND The table or view system"]
    open: The catalog named system
    why: System tables need Unity Catalog and an account admin. At first, only someone who is both account admin and
      metastore admin can read them.
    skip: A command in a notebook. There is no dbutils.system.enable().
    moves:
      - If there is no catalog named system, ask an account admin whether the workspace has Unity Catalog.
      - If one of its schemas is absent, ask an account admin to enable it.
      - If you are refused, ask for USE CATALOG, USE SCHEMA and SELECT. The last two are granted on each schema.
      - If only the last hour is empty, wait. The rows have not been delivered yet.
    copy:
      - label: The grants to ask for
        text: |
          GRANT USE CATALOG ON CATALOG system TO `<you>`;
          GRANT USE SCHEMA, SELECT ON SCHEMA system.query TO `<you>`;
          GRANT USE SCHEMA, SELECT ON SCHEMA system.access TO `<you>`;
    buttons:
      - {label: Show what Inquest could read, tab: coverage}
      - {label: Open the system catalog, page: explore/data/system}

  - id: masked-table-readers
    platforms: [databricks]
    symptom: Who read a masked or row-filtered table?
    keywords: [column mask, row filter, pii, sensitive, personal data, column lineage]
    open: The audit log, together with column lineage
    why: The audit log says who got at the table, and column lineage says which columns they used.
    skip: The table's _delta_log, which records only writes, and the logs of the nodes, which are no record of access.
    moves:
      - List the table's readers in the audit log.
      - Look up the protected column in column lineage. Keep the rows that came through a view.
      - Work out what each reader saw from the mask or filter function and their groups at the time. No log has the
        values.
    copy:
      - label: Who used a column
        text: |
          SELECT created_by, entity_type, count(DISTINCT event_id) AS uses, max(event_time) AS last_use
          FROM system.access.column_lineage
          WHERE source_table_full_name = '<catalog>.<schema>.<table>' AND source_column_name = '<column>'
            AND event_date >= current_date() - INTERVAL 90 DAYS
          GROUP BY ALL
          ORDER BY last_use DESC;
    buttons:
      - {label: Show who touched it, tab: audit, filter: "table:{table}", by: [user, kind]}
      - {label: Show where its data went, lineage: down}

  - id: no-lineage
    platforms: [databricks]
    symptom: A table has no lineage
    keywords: [empty graph, missing edges, path, hive_metastore, external]
    open: The code that uses the table
    why: Lineage is tied to a table only when it is used by name through Unity Catalog.
    skip: Fetching again. What was not captured at the time never appears.
    moves:
      - Look for access by path. It is recorded under the storage path, so search Lineage for that.
      - Look for access outside Unity Catalog, such as hive_metastore or another engine that reads the files.
      - Lineage is also lost over a rename, an RDD, a global temp view or a checkpoint.
      - Check that lineage was fetched for the window. Even then, no rows does not prove that there are no readers.
    buttons:
      - {label: Show what was fetched, tab: coverage}
      - {label: Show access by path, tab: audit, filter: "action:generateTemporaryPathCredential", by: [object, user]}
      - {label: Show its lineage, lineage: both}
