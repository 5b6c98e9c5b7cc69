package inquest.googlesql;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.source.bigquery.rig.ZetaTables;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** ZetaSQL runs a statement's query and its rewrite, with plain functions standing in for the remote ones. */
@EnabledOnOs(
        value = {OS.LINUX, OS.MAC},
        architectures = {"amd64", "x86_64"})
class RewriteEqualityTest {
    private static final RemoteNames KNOWN = RemoteNames.NONE.andRemote(List.of("d.remote"));
    private static final String EMBED = "ML.GENERATE_EMBEDDING(MODEL d.m, ";
    private static final Pattern STEP = Pattern.compile("(?s)CREATE OR REPLACE (?:TEMP )?TABLE `?([\\w.]+)`? AS\n(.*)");

    private static final List<String> INPUTS = List.of(
            "SELECT s.id, s.body AS content FROM src s LEFT JOIN done d ON d.id = s.id WHERE d.id IS NULL",
            "SELECT id, body AS content FROM src WHERE id NOT IN (SELECT id FROM done) -- new ones\n",
            "SELECT id, body AS content FROM src QUALIFY ROW_NUMBER() OVER (PARTITION BY kind ORDER BY id) = 1",
            "WITH own AS (SELECT * FROM src WHERE id > 2) SELECT id, body AS content FROM own",
            "SELECT id, body AS content FROM src ORDER BY id DESC LIMIT 2");

    private static final List<String> PLACES = List.of(
            "SELECT id, result FROM EMBED(($))",
            "WITH fresh AS ($) SELECT * FROM EMBED(TABLE fresh)",
            "WITH done AS (SELECT id FROM done WHERE id > 1), spare AS (SELECT 7 AS n) SELECT e.*, n FROM EMBED(($)) e, spare",
            "WITH fresh AS ($), again AS (SELECT * FROM fresh) SELECT * FROM EMBED((SELECT * FROM again)) JOIN fresh USING (id)",
            "SELECT id FROM EMBED(($)) UNION ALL SELECT result FROM EMBED((SELECT body AS content FROM src WHERE kind = 'a'))",
            "SELECT * FROM EMBED((SELECT id, d.remote(content) AS content FROM ($) WHERE id < 6))",
            "SELECT id, d.remote(content) FROM EMBED(($)) WHERE result > 3");

    private static final List<String> SCALARS = List.of(
            "SELECT s.id, d.remote(s.body) AS y FROM src s LEFT JOIN done d USING (id) WHERE d.id IS NULL",
            "SELECT d.remote(body || kind), NULL, 'x' AS tag, id + 1, s.* FROM src s WHERE id > 1",
            "SELECT * EXCEPT (kind), LOWER(d.remote(d.remote(body))) AS y FROM src WHERE kind = 'a'",
            "SELECT AI.SCORE(('Rate: ', body, id)) AS `order`, kind AS `group` FROM src WHERE id < 4",
            "SELECT kind, d.remote(MAX(body)) AS y, COUNT(*) AS n FROM src WHERE id > 1 GROUP BY kind HAVING n > 1",
            "SELECT id, ROW_NUMBER() OVER w AS n, d.remote(body) FROM src QUALIFY n = 1 WINDOW w AS (PARTITION BY kind ORDER BY id)",
            "WITH a AS (SELECT * FROM src WHERE id > 1) SELECT id, d.remote(body) AS y FROM a ORDER BY id LIMIT 3",
            "SELECT d.remote(body) FROM src WHERE id = 1 UNION ALL SELECT d.remote(kind) FROM src WHERE id > 4");

    static Stream<String> queries() {
        return Stream.concat(
                        PLACES.stream().flatMap(place -> INPUTS.stream().map(input -> place.replace("$", input))),
                        SCALARS.stream())
                .map(query -> query.replace("EMBED(", EMBED));
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aRewriteGivesTheSameRowsAndIsSafe(String query) {
        List<String> expected = tables().answer(standIn(query));
        assertThat(expected).hasSizeGreaterThan(1);

        String insert = "INSERT d.t ";
        Map<SafeForm, String> ofInsert = rewrites(insert + query);
        assertThat(run(ofInsert.get(SafeForm.TEMP), insert, "")).isEqualTo(expected);

        String merge = "MERGE d.t USING (";
        String rest = ") s ON FALSE WHEN NOT MATCHED THEN INSERT ROW";
        Map<SafeForm, String> ofMerge = rewrites(merge + query + rest);
        assertThat(run(ofMerge.get(SafeForm.TABLE), merge, rest)).isEqualTo(expected);

        // Dataform runs the block, and then wraps the query.
        String compiled = ofMerge.get(SafeForm.DATAFORM)
                .replaceFirst("(?s)^.*pre_operations \\{\n", "")
                .replace("\n}\n\n", ";\n\n" + insert);
        assertThat(compiled).isEqualTo(ofInsert.get(SafeForm.TEMP));
    }

    private static Map<SafeForm, String> rewrites(String statement) {
        CheckedStatement checked = new ModelCheck(statement, KNOWN).statements().get(0);
        assertThat(checked.whyNoRewrite()).isEmpty();
        return checked.rewrites();
    }

    private static List<String> run(String script, String before, String after) {
        assertThat(new ModelCheck(script, KNOWN).statements())
                .as(script)
                .isNotEmpty()
                .allMatch(statement -> statement.verdict() == CheckedStatement.Verdict.SAFE);
        ZetaTables tables = tables();
        List<String> steps = List.of(script.split(";\n\n", -1));
        for (String step : steps.subList(0, steps.size() - 1)) {
            Matcher create = STEP.matcher(step);
            assertThat(create.matches()).as(step).isTrue();
            tables.create(create.group(1), standIn(create.group(2)));
        }
        String last = steps.get(steps.size() - 1);
        assertThat(last).startsWith(before).endsWith(after);
        return tables.answer(standIn(last.substring(before.length(), last.length() - after.length())));
    }

    private static String standIn(String query) {
        return query.replace(EMBED + "TABLE ", EMBED)
                .replace(EMBED, "(SELECT *, LENGTH(content) AS result FROM ")
                .replace("d.remote(", "REVERSE(")
                .replace("AI.SCORE(", "FORMAT('%t', ");
    }

    private static ZetaTables tables() {
        ZetaTables tables = new ZetaTables();
        tables.create("src", """
                SELECT n + 1 AS id, body, IF(n < 3, 'a', 'b') AS kind
                FROM UNNEST(['first', 'second', NULL, 'fourth', 'fifth', 'sixth one']) AS body WITH OFFSET n""");
        tables.create("done", "SELECT * FROM UNNEST([1, 4]) AS id");
        return tables;
    }
}
