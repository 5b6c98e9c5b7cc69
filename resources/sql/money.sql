-- Money is summed in ticks, as whole numbers. A tick is so small that the price of a byte, a slot millisecond and a
-- billionth of a DBU are whole numbers of them, so parts add up to their total in any order. See Ticks.

CREATE MACRO ticks_per_attodollar() AS 9::HUGEINT << 31;

-- DuckDB divides 128-bit numbers a bit at a time. Two steps of long division in 64 bits are seven times faster.
CREATE MACRO ninth_of(high, low) AS (high // 9)::HUGEINT * (1::BIGINT << 48) + (((high % 9) << 48) + low) // 9;
CREATE MACRO ninth(n) AS ninth_of((n >> 48)::BIGINT, (n & ((1::BIGINT << 48) - 1))::BIGINT);

-- Rounded to 18 decimals.
CREATE MACRO money(ticks) AS
    (sign(ticks) * ninth((abs(ticks) + ticks_per_attodollar() // 2) >> 31))::DECIMAL(38, 0) * 0.000000000000000001;

CREATE MACRO from_billionths(n) AS n::DECIMAL(29, 0) * 0.000000001;

-- Databricks' ids are unique only in their workspace.
CREATE MACRO name_key(kind, workspace, id) AS kind || '/' || coalesce(workspace, '') || '/' || id;

-- Whether a record's best version is from an audit log. See version_rank.
CREATE MACRO is_only_logged(rank) AS (rank >> 56) % 16 = 1;
