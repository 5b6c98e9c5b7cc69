-- Drops a line that was still being written when its file was read, once a later reading has more of it.
DELETE FROM log_records WHERE rowid IN (
    SELECT cut.rowid FROM log_records AS cut JOIN log_records AS later
        ON left(cut.id, 16) = left(later.id, 16) AND cut.line = later.line
    WHERE cut.is_unfinished AND cut.id <> later.id
      AND (cut.cluster_id <> later.cluster_id OR cut.log <> later.log OR cut.part <> later.part) IS NOT TRUE
      AND (NOT later.is_unfinished OR length(later.message) > length(cut.message))
      AND CASE WHEN cut.time IS NULL AND later.time IS NOT NULL THEN regexp_full_match(cut.message, '\[?[\d/: T-]+')
               ELSE cut.time IS NOT DISTINCT FROM later.time
                    AND (starts_with(later.message, cut.message) OR starts_with(later.level, cut.message)) END)
