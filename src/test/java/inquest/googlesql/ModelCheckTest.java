package inquest.googlesql;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.googlesql.CheckedStatement.Verdict;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelCheckTest {
    private static final RemoteNames KNOWN =
            new RemoteNames(Map.of("p.d.remote", true, "p.d.local", false, "p.d.far", true));

    /** EMBED stands for the start of a call of a table function. */
    private static ModelCheck check(String sql) {
        return new ModelCheck(
                sql.replace("EMBED(", "ML.GENERATE_EMBEDDING(MODEL d.m, ").replace("AI.EMBED_(", "AI.EMBED("), KNOWN);
    }

    private static CheckedStatement only(String sql) {
        assertThat(check(sql).statements()).hasSize(1);
        return check(sql).statements().get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            an anti-join ~ INSERT d.t SELECT * FROM EMBED((SELECT s.* FROM s LEFT JOIN d.t USING (id) WHERE t.id IS NULL))
            an anti-join ~ INSERT d.t SELECT * FROM EMBED((SELECT * FROM s WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.id = s.id)))
            a filter ~ insert d.t select * from ml.generate_text(model d.m, (select * from s where new))
            a filter ~ INSERT d.t SELECT * FROM `ML`.`TRANSLATE`(MODEL d.m, (SELECT * FROM s WHERE new), STRUCT(1 AS a))
            a filter ~ INSERT d.t WITH a AS (SELECT * FROM s WHERE new), b AS (SELECT * FROM a) SELECT * FROM EMBED(TABLE b)
            a filter ~ MERGE d.t USING EMBED((SELECT * FROM (SELECT * FROM s WHERE new))) s ON t.id = s.id WHEN MATCHED THEN DELETE
            a filter ~ UPDATE d.t SET e = s.e FROM EMBED((SELECT * FROM s WHERE new)) s WHERE t.id = s.id
            a filter ~ UPDATE d.t SET e = d.remote(x) WHERE e IS NULL
            a filter ~ UPDATE d.t AS o SET at_ = CURRENT_DATE, e.text = AI.GENERATE(('Sum up ', o.x, y)).result WHERE e IS NULL
            a QUALIFY ~ INSERT d.t SELECT * FROM EMBED((SELECT * FROM s QUALIFY ROW_NUMBER() OVER (PARTITION BY id) = 1))
            a HAVING ~ INSERT d.t SELECT * FROM EMBED((SELECT id FROM s GROUP BY id HAVING COUNT(*) > 1))
            a LIMIT ~ INSERT d.t SELECT * FROM EMBED((SELECT * FROM s LIMIT 10))
            an EXCEPT ~ INSERT d.t SELECT * FROM EMBED((SELECT * FROM s EXCEPT DISTINCT SELECT * FROM u))
            an inner join ~ INSERT d.t SELECT * FROM EMBED((SELECT s.* FROM s JOIN wanted USING (id)))
            a filter ~ INSERT d.t SELECT AI.GENERATE(x, endpoint => 'gemini').result FROM s WHERE new
            a filter ~ INSERT d.t SELECT AI.EMBED_(x, endpoint => 'text-embedding-005').result FROM s WHERE new
            a filter ~ INSERT d.t SELECT SAFE.d.remote(x) FROM s WHERE new
            a filter ~ INSERT d.t SELECT `p.d.remote`(x) FROM (SELECT * FROM s WHERE new)
            a filter ~ INSERT d.t SELECT * FROM ML.PREDICT(MODEL d.far, (SELECT * FROM s WHERE new))
            a filter ~ CREATE FUNCTION e.f(x STRING) RETURNS STRING REMOTE WITH CONNECTION `us.c` OPTIONS (endpoint = 'u'); INSERT d.t SELECT e.f(x) FROM s WHERE new
            a filter ~ CREATE TEMP FUNCTION Ask(x STRING) AS (AI.GENERATE(x).result); INSERT d.t SELECT ask(x) FROM s WHERE new
            a filter ~ BEGIN IF a THEN INSERT d.t SELECT * FROM EMBED((FROM s |> WHERE new)); END IF; END
            """)
    void aNarrowedInputInDmlIsRiskyAndItsRewritesAreNot(String narrowing, String sql) {
        CheckedStatement statement = only(sql);
        assertThat(statement.verdict()).isEqualTo(Verdict.RISKY);
        assertThat(statement.explanation()).contains(narrowing);
        assertThat(statement.target()).isEqualTo("d.t");
        assertThat(statement.rewrites()).containsKeys(SafeForm.TEMP, SafeForm.TABLE);
        for (SafeForm form : List.of(SafeForm.TEMP, SafeForm.TABLE)) {
            assertThat(new ModelCheck(check(sql).rewritten(form), KNOWN).statements())
                    .extracting(CheckedStatement::verdict)
                    .containsExactly(Verdict.SAFE);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            correlated ~ UPDATE d.t SET e = (SELECT e FROM EMBED((SELECT * FROM s WHERE s.id = t.id))) WHERE TRUE
            correlated ~ INSERT d.t SELECT * FROM u, EMBED((SELECT * FROM s WHERE s.id = u.id))
            may skip it ~ INSERT d.t SELECT (SELECT d.remote(s.x)) FROM s WHERE new
            no key ~ UPDATE d.t SET e = d.remote(s.x) FROM d.s WHERE s.id = t.id
            no key ~ DELETE d.t WHERE new AND AI.IF(('Is it rude?', x))
            step to step ~ UPDATE d.t SET e = d.remote(CONCAT(x, CURRENT_DATE)) WHERE e IS NULL
            run twice ~ UPDATE d.t SET e = d.remote(x) WHERE RAND() < 0.1
            may skip it ~ UPDATE d.t SET e = IF(n = 0, NULL, d.remote(1 / n)) WHERE e IS NULL
            name of its own ~ INSERT d.t SELECT * FROM EMBED((SELECT _TABLE_SUFFIX, content FROM s WHERE new))
            no key ~ MERGE d.t USING d.s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (e) VALUES (d.remote(s.x))
            condition ~ INSERT d.t SELECT id FROM s WHERE new AND AI.IF(('Is it rude?', x))
            may skip it ~ INSERT d.t SELECT IF(n = 0, NULL, d.remote(1 / n)) FROM s WHERE new
            aggregate ~ INSERT d.t SELECT ARRAY_AGG(d.remote(x)) FROM s WHERE new
            position ~ INSERT d.t SELECT id, d.remote(MAX(x)) FROM s WHERE new GROUP BY 1
            what the call returns ~ INSERT d.t SELECT id, d.remote(x) AS y FROM s ORDER BY y LIMIT 5
            DISTINCT ~ INSERT d.t SELECT DISTINCT d.remote(x) FROM s WHERE new
            name of its own ~ INSERT d.t SELECT * FROM EMBED((SELECT id + 1, content FROM s WHERE new))
            ? parameters ~ INSERT d.t SELECT ?, * FROM EMBED((SELECT * FROM s WHERE id = ?))
            recursive ~ INSERT d.t WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT * FROM EMBED(TABLE r)
            pipe ~ INSERT d.t FROM s |> WHERE new |> CALL ML.GENERATE_EMBEDDING(MODEL d.m)
            pipe ~ INSERT d.t FROM s |> WHERE new |> EXTEND d.remote(x) AS y
            """)
    void whereNoRewriteIsSureToBeEqualItSaysWhy(String why, String sql) {
        CheckedStatement statement = only(sql);
        assertThat(statement.verdict()).isEqualTo(Verdict.RISKY);
        assertThat(statement.rewrites()).isEmpty();
        assertThat(statement.whyNoRewrite().orElseThrow()).contains(why);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT d.t SELECT * FROM EMBED(TABLE pending) WHERE status = ''",
                "INSERT d.t SELECT * FROM EMBED((SELECT id, (SELECT MAX(x) FROM u WHERE u.id = s.id) AS content FROM s WHERE TRUE))",
                "INSERT d.t SELECT * FROM EMBED((SELECT * FROM s LEFT JOIN (SELECT * FROM u WHERE live) USING (id)))",
                "INSERT d.t WITH pending AS (SELECT * FROM s WHERE new) SELECT * FROM EMBED(TABLE d.pending), pending",
                "INSERT d.t WITH a AS (SELECT * FROM EMBED(TABLE b)), b AS (SELECT * FROM s WHERE new) SELECT * FROM a, b",
                "MERGE d.t USING (SELECT 1 AS id, AI.GENERATE(@p).result) s ON t.id = s.id WHEN MATCHED THEN DELETE",
                "INSERT d.t SELECT id FROM pending WHERE AI.SCORE(x) BETWEEN 1 AND 3",
                "INSERT d.t SELECT COSINE_DISTANCE(e, AI.EMBED_('shoes', endpoint => 'e').result) FROM s WHERE new",
                "UPDATE d.t SET e = d.remote(p.x) FROM pending p WHERE t.id = p.id",
                "MERGE d.t USING pending p ON t.id = p.id WHEN NOT MATCHED THEN INSERT (e) VALUES (d.remote(p.x))"
            })
    void aWholeInputIsSafe(String sql) {
        assertThat(only(sql).verdict()).isEqualTo(Verdict.SAFE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT d.t SELECT 1 FROM j WHERE q LIKE '%EMBED(%' -- EMBED((SELECT 1 WHERE x))",
                "INSERT d.t SELECT AI.EMBED_(x, model => 'small').result, AI.SIMILARITY(x, y, model => 'small') FROM s WHERE new",
                "INSERT d.t SELECT AI.COUNT_TOKENS(x), NET.HOST(x), d.local(x) FROM s WHERE new",
                "INSERT d.t SELECT * FROM AI.FORECAST((SELECT * FROM s WHERE new))",
                "INSERT d.t WITH unused AS (SELECT * FROM EMBED((SELECT * FROM s WHERE new))) SELECT 1",
                "INSERT d.remote (a) SELECT 1 FROM s WHERE new oops oops"
            })
    void aMentionOrAFreeFunctionIsNoCall(String sql) {
        assertThat(check(sql).statements()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            ends too soon ~ INSERT d.t SELECT * FROM EMBED((SELECT * FROM s WHE
            compiled SQL ~ SELECT * FROM EMBED((SELECT * FROM ${ref('s')} WHERE new))
            runs a string ~ EXECUTE IMMEDIATE 'INSERT d.t SELECT AI.GENERATE(x) FROM s WHERE new'
            d.other is remote ~ INSERT d.t SELECT d.other(x) FROM s WHERE new
            d.linear is remote ~ INSERT d.t SELECT * FROM ML.PREDICT(MODEL d.linear, (SELECT * FROM s WHERE new))
            """)
    void whatCannotBeToldIsNotCleared(String why, String sql) {
        assertThat(only(sql).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(only(sql).explanation()).contains(why);
    }

    @Test
    void aQueryIsWarnedOfAndGetsDataformsForm() {
        CheckedStatement query = only("WITH fresh AS (SELECT * FROM s WHERE new)\nSELECT * FROM EMBED(TABLE fresh)");
        assertThat(query.verdict()).isEqualTo(Verdict.RISKY_IN_DML);
        assertThat(query.rewrites()).containsOnlyKeys(SafeForm.TEMP, SafeForm.DATAFORM);
        assertThat(query.rewrites().get(SafeForm.DATAFORM)).endsWith("""
                pre_operations {
                CREATE OR REPLACE TEMP TABLE model_input AS
                WITH fresh AS (SELECT * FROM s WHERE new)
                SELECT * FROM fresh
                }

                SELECT * FROM ML.GENERATE_EMBEDDING(MODEL d.m, (SELECT * FROM model_input))""");
    }

    @Test
    void aScriptKeepsItsOtherStatementsAndItsNames() {
        String sql =
                "CREATE TEMP TABLE model_input AS SELECT 1;\nnonsense here;\nINSERT d.t SELECT d.remote(x) AS y FROM s WHERE new;\nSELECT 2";
        assertThat(only(sql).line()).isEqualTo(3);
        assertThat(check(sql).rewritten(SafeForm.TEMP)).isEqualTo("""
                CREATE TEMP TABLE model_input AS SELECT 1;
                nonsense here;
                CREATE OR REPLACE TEMP TABLE model_input_2 AS
                SELECT x AS argument_1 FROM s WHERE new;

                INSERT d.t SELECT d.remote(argument_1) AS y
                FROM model_input_2;
                SELECT 2""");
    }

    @Test
    void aPseudocolumnIsStoredUnderAnotherName() {
        assertThat(check("INSERT d.t SELECT _TABLE_SUFFIX, d.remote(x) FROM `d.s*` WHERE new")
                        .rewritten(SafeForm.TEMP))
                .contains("SELECT _TABLE_SUFFIX AS value_1, x", "SELECT value_1 AS _TABLE_SUFFIX, d.remote");
    }

    /** DuckDB reads this much of GoogleSQL. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE d.t SET e = d.remote(x) WHERE e IS NULL",
                "UPDATE d.t AS o SET e = UPPER(d.remote(o.x)), key_1 = 0 WHERE e IS NULL OR key_1 = 3",
                "UPDATE d.t SET e = d.remote(x), x = d.remote(d.remote(e)) WHERE t.key_1 NOT IN (SELECT MIN(key_1) FROM d.t)"
            })
    void anUpdateAndItsRewriteLeaveTheSameRows(String sql) throws SQLException {
        String rewritten = check(sql).rewritten(SafeForm.TEMP);
        assertThat(rewritten).startsWith("CREATE");
        assertThat(rowsAfter(rewritten)).isEqualTo(rowsAfter(sql)).isNotEqualTo(rowsAfter("SELECT 1"));
    }

    private static String rowsAfter(String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE SCHEMA d;
                    CREATE MACRO d.remote(x) AS 'of ' || coalesce(x, 'nothing');
                    CREATE MACRO to_json_string(x) AS coalesce(to_json(x)::VARCHAR, 'null');
                    CREATE TABLE d.t AS FROM (VALUES (1, 'a', NULL), (2, 'a', NULL), (3, 'a', 'kept'), (4, NULL, NULL),
                        (5, 'null', NULL), (6, 'b', 'kept')) AS rows(key_1, x, e)""");
            statement.execute(script);
            try (ResultSet rows = statement.executeQuery("SELECT list(t ORDER BY t)::VARCHAR FROM d.t")) {
                rows.next();
                return rows.getString(1);
            }
        }
    }

    @Test
    void noBeginningOfAStatementThrows() {
        String sql =
                "FOR r IN (SELECT 1) DO MERGE d.t USING (WITH a AS (SELECT id, AI.GENERATE(('a', x)).result AS content FROM s"
                        + " WHERE new) SELECT * FROM ML.GENERATE_EMBEDDING(MODEL d.m, TABLE a)) s ON t.id = s.id WHEN MATCHED THEN DELETE; END FOR";
        for (int length = sql.indexOf("(('a'") + 1; length <= sql.length(); length++) {
            String cut = sql.substring(0, length);
            assertThat(new ModelCheck(cut, KNOWN).statements())
                    .as(cut)
                    .isNotEmpty()
                    .noneMatch(one -> one.verdict() == Verdict.SAFE);
            assertThat(CallSummary.of(cut)).as(cut).contains("AI.GENERATE");
            assertThat(ModelCheck.callsModel(cut)).isTrue();
        }
    }

    @Test
    void theWordsOfAPageAreNoCall() {
        assertThat(ModelCheck.callsModel("Quota exceeded for ML.GENERATE_EMBEDDING in project p.q (403)"))
                .isFalse();
    }
}
