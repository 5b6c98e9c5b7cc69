-- Money is summed in ticks, as whole numbers. A tick is so small that the price of a byte, a slot millisecond and a
-- billionth of a DBU are whole numbers of them, so parts add up to their total in any order. See Ticks.

CREATE MACRO ticks_per_attodollar() AS 19327352832::HUGEINT;

-- To 18 decimals. Divide once for a group, not for each of its rows.
CREATE MACRO money(ticks) AS
    ((ticks + if(ticks < 0, -1, 1) * (ticks_per_attodollar() // 2)) // ticks_per_attodollar())::DECIMAL(38, 0)
        * 0.000000000000000001;

CREATE MACRO from_billionths(n) AS n::DECIMAL(29, 0) * 0.000000001;

-- Databricks' ids are unique only in their workspace.
CREATE MACRO name_key(kind, workspace, id) AS kind || '/' || coalesce(workspace, '') || '/' || id;
