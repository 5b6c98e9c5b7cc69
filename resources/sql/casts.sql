-- Types staged text. to_<type>(x) is NULL where x is not of that type, which the caller turns into an error.

-- Padding around a single word would make another user or status of it. Longer text is kept as it is.
CREATE MACRO to_text(x) AS CASE
    WHEN NOT (starts_with(x, ' ') OR ends_with(x, ' ')) THEN x
    WHEN contains(trim(x), ' ') THEN x
    ELSE nullif(trim(x), '')
END;

-- 1.11E+15 is what a spreadsheet leaves of a long id, and 123.0 what a data frame makes of one that a double holds.
CREATE MACRO to_id(x) AS CASE
    WHEN NOT (contains(x, '+') OR contains(x, '.')) THEN to_text(x)
    WHEN regexp_full_match(x, ' *(\d{1,15}|[1-8]\d{15})\.0 *') THEN split_part(trim(x), '.', 1)
    WHEN NOT regexp_full_match(x, ' *(\d([.,]\d+)?[eE]\+\d+|\d+\.0) *') THEN to_text(x)
END;

-- A plain cast would round "1.234" to 1.
CREATE MACRO to_long(x) AS
    CASE WHEN try_cast(x AS BIGINT)::VARCHAR = x THEN x::BIGINT ELSE try_cast(saved_number(x) AS BIGINT) END;

CREATE MACRO to_decimal(x) AS CASE
    WHEN regexp_full_match(x, ' *[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})? *') THEN try_cast(x AS DECIMAL(38, 18))
    ELSE try_cast(saved_decimal(x) AS DECIMAL(38, 18))
END;

CREATE MACRO to_bool(x) AS try_cast(trim(x) AS BOOLEAN);

-- Seconds, milliseconds or microseconds since 1970: from 2001 to 2100 their magnitudes cannot be confused.
CREATE MACRO from_epoch(n) AS make_timestamp(CASE
    WHEN n BETWEEN 1e9 AND 4.1e9 THEN n * 1000000
    WHEN n BETWEEN 1e12 AND 4.1e12 THEN n * 1000
    WHEN n BETWEEN 1e15 AND 4.1e15 THEN n
END::BIGINT);

-- Only spellings that are matched first reach the cast: it reads 01/02/03 as the year 1, and a zone name in one
-- row carries over to the rows after it. A cast to TIMESTAMP would ignore the offset.
CREATE MACRO to_time(x) AS CASE
    WHEN regexp_full_match(x, '\d{4}[-/]\d\d?[-/]\d\d?(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?(?:Z| UTC|[+-]\d\d(?::?\d\d)?)?)?)?')
        THEN make_timestamp(epoch_us(try_cast(x AS TIMESTAMPTZ)))
    WHEN regexp_full_match(x, '\d{10,16}') THEN from_epoch(x::HUGEINT)
    WHEN regexp_full_match(x, '\d{10,16}\.\d+') THEN from_epoch(x::DECIMAL(23, 6))
    ELSE try_cast(saved_time(x) AS TIMESTAMP)
END;

CREATE MACRO to_json_text(x) AS CASE WHEN ltrim(x, E' \t\r\n')[1] IN ('{', '[') AND json_valid(x) THEN x END;
CREATE MACRO to_number_or_json(x) AS CASE WHEN to_decimal(x) IS NOT NULL THEN x ELSE to_json_text(x) END;

-- For putting dotted columns together again. A cell is text, unless it holds an object or an array.
CREATE MACRO cell_json(x) AS coalesce(to_json_text(x)::JSON, to_json(x));
CREATE MACRO present_items(items) AS nullif(to_json([item FOR item IN items IF item IS NOT NULL])::VARCHAR, '[]')::JSON;

-- Raises the error that Java turns into a BadValueException. It is encoded, since the driver cuts a message short if it
-- holds an emoji.
CREATE MACRO bad_value(path, type, x, line) AS error('bad value '
    || base64(encode(json_object('path', path, 'type', type, 'value', left(x, 200), 'line', line)::VARCHAR)) || ' ends');

CREATE MACRO has_decimal_comma(x) AS regexp_matches(x, ',\d+ *$');
CREATE MACRO beside_commas(x, has_commas, path, line) AS
    CASE WHEN has_commas AND regexp_full_match(x, ' *[+-]?[1-9]\d{0,2}\.\d{3} *') THEN bad_value(path, 'DECIMAL', x, line) ELSE x END;

-- For values that a mapping takes out of JSON itself.
CREATE MACRO inner_long(x) AS
    CASE WHEN x IS NOT NULL THEN coalesce(to_long(x), bad_value('a nested field', 'LONG', x, NULL)) END;
CREATE MACRO inner_decimal(x) AS
    CASE WHEN x IS NOT NULL THEN coalesce(to_decimal(x), bad_value('a nested field', 'DECIMAL', x, NULL)) END;
CREATE MACRO inner_time(x) AS
    CASE WHEN x IS NOT NULL THEN coalesce(to_time(x), bad_value('a nested field', 'TIME', x, NULL)) END;
