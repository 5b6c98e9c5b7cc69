package inquest.source.bigquery;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldList;
import com.google.cloud.bigquery.QueryParameterValue;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a feed by one query of a regional view of INFORMATION_SCHEMA. Probing and pricing it are free. */
abstract class SchemaViewReader implements FeedReader {
    final Region region;
    private final Feed feed;
    private final String view;
    private @Nullable FieldList columns;

    SchemaViewReader(Region region, Feed feed, String view) {
        this.region = region;
        this.feed = feed;
        this.view = view;
    }

    /** Selects the feed's roots as text. It may use {@link RemoteQuery#inWindow} and {@code @location}. */
    abstract String sql(Work work);

    @Override
    public Feed feed() {
        return feed;
    }

    @Override
    public String scope() {
        return region.scope();
    }

    @Override
    public List<String> probe(Work work) {
        columns(work);
        return List.of();
    }

    @Override
    public Optional<BigDecimal> price(TimeWindow window, Work work) {
        return Optional.of(runner().price(query(window, work), work));
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        runner().read(query(window, work), sink, work);
    }

    RemoteQuery query(TimeWindow window, Work work) {
        return RemoteQuery.over(window, sql(work)).with("location", QueryParameterValue.string(region.name()));
    }

    InquestException explain(Refusal refusal) {
        return refusal.reading(view + " of " + scope(), feed.grant());
    }

    final QueryRunner runner() {
        return region.runner(this::explain);
    }

    final String view() {
        return region.view(view);
    }

    final FieldList columns(Work work) {
        if (columns == null) {
            columns = runner().columns(new RemoteQuery("SELECT * FROM " + view()), work);
        }
        return columns;
    }

    /** Each root from {@code computed}, else from the view's column of that name, else NULL. Adds the location. */
    final String selectList(Map<String, String> computed, Work work) {
        Map<String, String> values = new HashMap<>(computed);
        values.putIfAbsent("location", "@location");
        for (Field column : columns(work)) {
            values.putIfAbsent(column.getName(), column.getName());
        }
        return RemoteQuery.selectList(feed, root -> Optional.ofNullable(values.get(root)));
    }
}
