package inquest.cost;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Resources;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a source's cost views are built from. Equal books give the same views.
 *
 * @param platforms those that the store has records or coverage of
 * @param currency that of the estimate
 */
public record Book(Prices prices, Set<Platform> platforms, String currency) {
    public static Book read(Db db, Prices prices) {
        Row held = db.rows(Sql.of("""
                        SELECT (FROM list_currency) AS currency,
                            EXISTS (FROM coverage WHERE feed LIKE 'databricks.%') OR EXISTS (FROM usage) AS databricks,
                            EXISTS (FROM coverage WHERE feed LIKE 'bigquery.%')
                                OR EXISTS (FROM statements WHERE rate IS NOT NULL) AS bigquery""")).get(0);
        Set<Platform> platforms = EnumSet.allOf(Platform.class);
        platforms.removeIf(platform -> !held.isTrue(platform.id()));
        return new Book(prices, platforms, held.text("currency").orElseThrow());
    }

    public boolean has(Platform platform) {
        return platforms.contains(platform);
    }

    /** What the estimate is made of. */
    Topic[] topics() {
        return Stream.of(Topic.QUERIES, Topic.USAGE)
                .filter(topic ->
                        topic == Topic.USAGE ? has(Platform.DATABRICKS) : has(Platform.BIGQUERY) || platforms.isEmpty())
                .toArray(Topic[]::new);
    }

    public Field currencyField() {
        return Field.of(Field.CURRENCY, "Currency", Field.Type.NAME).computedAs(Sql.literal(currency));
    }

    /**
     * BigQuery's jobs, each once: the columns of {@code statements}, {@code sku}, {@code ticks}, and {@code gap}, which
     * says why there are no ticks. Their prices are in dollars, and so never join usage in another currency. A script
     * that is charged for a remainder has no other figures, since they would repeat those of its statements.
     */
    String jobs() {
        boolean inDollars = currency.equals(Formats.DOLLARS);
        return Resources.text("sql/cost/jobs.sql")
                .formatted(
                        inDollars ? "quantity * each" : "NULL::HUGEINT",
                        inDollars ? Rates.gap(prices) : "'priced in another currency'",
                        Rates.of(prices));
    }

    /** Databricks' usage: the columns of {@code usage}, and {@code ticks}, which is NULL where it has no price. */
    public String usage() {
        return "(SELECT *, quantity::HUGEINT * price * ticks_per_attodollar() AS ticks FROM usage)";
    }
}
