system.billing.usage:
account_id STRING, workspace_id STRING, record_id STRING, sku_name STRING, cloud STRING,
usage_start_time TIMESTAMP, usage_end_time TIMESTAMP, usage_date DATE, custom_tags MAP<STRING, STRING>,
usage_unit STRING, usage_quantity DECIMAL(38,18),
usage_metadata STRUCT<cluster_id: STRING, job_id: STRING, warehouse_id: STRING, job_run_id: STRING,
    dlt_pipeline_id: STRING, dlt_update_id: STRING, job_name: STRING>,
identity_metadata STRUCT<run_as: STRING, created_by: STRING, owned_by: STRING>,
ingestion_date DATE,
record_type STRING, billing_origin_product STRING;
system.billing.list_prices:
price_start_time TIMESTAMP, price_end_time TIMESTAMP, sku_name STRING, cloud STRING, currency_code STRING, usage_unit STRING,
pricing STRUCT<`default`: DECIMAL(38,18), promotional: STRUCT<`default`: DECIMAL(38,18)>,
    effective_list: STRUCT<`default`: DECIMAL(38,18)>>;
system.lakeflow.jobs:
workspace_id STRING, job_id STRING, name STRING, change_time TIMESTAMP, delete_time TIMESTAMP, creator_user_name STRING;
system.lakeflow.pipelines:
workspace_id STRING, pipeline_id STRING, pipeline_type STRING, name STRING, created_by STRING, change_time TIMESTAMP;
system.compute.clusters:
workspace_id STRING, cluster_id STRING, cluster_name STRING, owned_by STRING, cluster_source STRING, change_time TIMESTAMP;
system.compute.warehouses:
warehouse_id STRING, workspace_id STRING, warehouse_name STRING, change_time TIMESTAMP, created_by STRING;
system.access.workspaces_latest:
workspace_id STRING, workspace_name STRING, workspace_url STRING, create_time TIMESTAMP, status STRING;
system.lakeflow.job_run_timeline:
workspace_id STRING, job_id STRING, run_id STRING, period_start_time TIMESTAMP, period_end_time TIMESTAMP,
trigger_type STRING, result_state STRING, run_type STRING, run_name STRING, compute_ids ARRAY<STRING>,
compute ARRAY<STRUCT<type: STRING, cluster_id: STRING, warehouse_id: STRING>>,
termination_code STRING;
system.lakeflow.job_task_run_timeline:
workspace_id STRING, job_id STRING, run_id STRING, period_start_time TIMESTAMP, period_end_time TIMESTAMP,
task_key STRING, compute_ids ARRAY<STRING>, result_state STRING, job_run_id STRING, parent_run_id STRING,
compute ARRAY<STRUCT<type: STRING, cluster_id: STRING, warehouse_id: STRING>>,
termination_code STRING;
system.lakeflow.pipeline_update_timeline:
workspace_id STRING, pipeline_id STRING, update_id STRING, update_type STRING, request_id STRING, run_as_user_name STRING,
trigger_type STRING, trigger_details STRUCT<job_task: STRUCT<job_id: STRING, job_task_run_id: STRING>>,
result_state STRING, compute STRUCT<type: STRING, cluster_id: STRING>, period_start_time TIMESTAMP, period_end_time TIMESTAMP;
system.compute.node_timeline:
workspace_id STRING, cluster_id STRING, instance_id STRING, start_time TIMESTAMP, end_time TIMESTAMP, driver BOOLEAN,
cpu_user_percent DOUBLE, cpu_system_percent DOUBLE, cpu_wait_percent DOUBLE, mem_used_percent DOUBLE,
mem_swap_percent DOUBLE, network_sent_bytes BIGINT, network_received_bytes BIGINT, node_type STRING;
