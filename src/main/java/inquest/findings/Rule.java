package inquest.findings;

import inquest.cost.Book;
import inquest.model.TimeWindow;
import inquest.store.Db;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** One check of the store. */
interface Rule {
    /** What a rule is asked about. */
    record Scope(Db db, Book book, TimeWindow window, ZoneId zone) {}

    String name();

    /** Why it cannot be checked, or empty. Not checked is not healthy. */
    Optional<String> obstacle(Scope scope);

    List<Finding> check(Scope scope);
}
