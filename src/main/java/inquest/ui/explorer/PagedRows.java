package inquest.ui.explorer;

import inquest.model.InquestException;
import inquest.model.Row;
import inquest.model.Work;
import inquest.ui.control.Tasks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.ObservableListBase;

/**
 * The rows of one answer, as a list of tokens of any length. Only the pages that cells look at are read and kept.
 *
 * <p>Getting a token reads nothing, since a table may walk the whole list.
 */
final class PagedRows extends ObservableListBase<PagedRows.Token> {
    static final int PAGE = 200;
    private static final int PAGES_KEPT = 30;

    /** Stands for a row. Tokens of different answers differ, which makes a table redraw. */
    record Token(Object answer, int index) {}

    /** Reads rows off the UI thread. */
    interface Reader {
        List<Row> read(Work work, long offset, int limit);
    }

    private final Object identity = new Object();
    private final Reader reader;
    private final Map<Integer, List<ObjectProperty<Optional<Row>>>> pages = new LinkedHashMap<>(16, 0.75f, true);
    private final Deque<List<Integer>> wanted = new ArrayDeque<>();
    private final Tasks.Latest loading;
    private final Consumer<InquestException> onFailure;
    private int size;

    PagedRows(Tasks tasks, Reader reader, List<Row> firstPage, Consumer<InquestException> onFailure) {
        this.onFailure = onFailure;
        this.reader = reader;
        this.loading = tasks.latest();
        size = firstPage.size();
        fill(newPage(0), firstPage);
    }

    @Override
    public Token get(int index) {
        return new Token(identity, Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int indexOf(Object item) {
        return item instanceof Token token && token.answer().equals(identity) ? token.index() : -1;
    }

    @Override
    public boolean contains(Object item) {
        return indexOf(item) >= 0;
    }

    /** The first page shows before the rows are counted; this adds the rest. */
    void growTo(long count) {
        int before = size;
        if (count > before && before >= PAGE) {
            size = (int) Math.min(count, Integer.MAX_VALUE);
            beginChange();
            nextAdd(before, size);
            endChange();
        }
    }

    /** The row at an index, which is empty until its page has been read. */
    ObjectProperty<Optional<Row>> row(int index) {
        int number = index / PAGE;
        if (!pages.containsKey(number)) {
            // Sorting for three pages takes no longer than for one, and scrolling on will need the neighbours.
            List<Integer> missing = IntStream.rangeClosed(Math.max(0, number - 1), number + 1)
                    .filter(near -> !pages.containsKey(near))
                    .boxed()
                    .toList();
            missing.forEach(this::newPage);
            wanted.push(missing);
            loadNext();
        }
        return Objects.requireNonNull(pages.get(number)).get(index % PAGE);
    }

    /** For a first page that came without its slow columns. */
    void completeFirstPage() {
        wanted.push(List.of(0));
        loadNext();
    }

    void discard() {
        wanted.clear();
        loading.cancel();
    }

    /** One read at a time and the newest wish first, so that dragging the scroll bar queues no stale work. */
    private void loadNext() {
        while (wanted.size() > 2) {
            wanted.removeLast().forEach(pages::remove);
        }
        if (loading.busy().get() || wanted.isEmpty()) {
            return;
        }
        List<Integer> numbers = wanted.pop();
        int first = numbers.get(0);
        loading.run(
                work -> reader.read(work, (long) first * PAGE, numbers.size() * PAGE),
                rows -> {
                    for (int number : numbers) {
                        List<Row> part = rows.stream()
                                .skip((long) (number - first) * PAGE)
                                .limit(PAGE)
                                .toList();
                        Optional.ofNullable(pages.get(number)).ifPresent(page -> fill(page, part));
                    }
                    loadNext();
                },
                failure -> {
                    // Forgotten, so that they are asked for again when they next come into view.
                    numbers.forEach(pages::remove);
                    wanted.forEach(queued -> queued.forEach(pages::remove));
                    wanted.clear();
                    onFailure.accept(failure);
                });
    }

    private List<ObjectProperty<Optional<Row>>> newPage(int number) {
        List<ObjectProperty<Optional<Row>>> page = Stream.<ObjectProperty<Optional<Row>>>generate(
                        () -> new SimpleObjectProperty<>(Optional.empty()))
                .limit(PAGE)
                .toList();
        pages.put(number, page);
        if (pages.size() > PAGES_KEPT) {
            pages.remove(pages.keySet().iterator().next());
        }
        return page;
    }

    private static void fill(List<ObjectProperty<Optional<Row>>> page, List<Row> rows) {
        for (int i = 0; i < rows.size(); i++) {
            page.get(i).set(Optional.of(rows.get(i)));
        }
    }
}
