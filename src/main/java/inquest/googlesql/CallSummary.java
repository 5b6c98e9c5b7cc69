package inquest.googlesql;

import inquest.text.ExactShape;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the store keeps of a statement's calls, so that no question has to read or parse its text.
 *
 * <p>Each line has, between tabs: a kind, a name, a model, an endpoint, the type of DML, its target, and what narrows the
 * call's input. The kind is a {@link Billing} in lower case, or {@code remote} or {@code local} for a definition. A
 * narrowing of {@code ?} means that the text could not be parsed. After a change here, raise
 * {@code Schema.DERIVED_VERSION}.
 */
public final class CallSummary {
    private static final int MOST_REMEMBERED = 20_000;

    /** By shape, since a schedule sends the same statement with other literals. */
    private static final Map<String, String> KNOWN = new ConcurrentHashMap<>();

    private CallSummary() {}

    /** Null if there is nothing to keep. Any thread may call it. */
    public static @Nullable String of(String sql) {
        CallScan scan = new CallScan(sql);
        if (!scan.isWorthParsing()) {
            return null;
        }
        String key = ExactShape.of(sql) + scan.endpoints();
        String lines = KNOWN.get(key);
        if (lines == null) {
            if (KNOWN.size() >= MOST_REMEMBERED) {
                KNOWN.clear();
            }
            lines = linesOf(new ScriptCalls(sql, scan));
            KNOWN.put(key, lines);
        }
        return lines.isEmpty() ? null : lines;
    }

    private static String linesOf(ScriptCalls script) {
        Set<String> lines = new LinkedHashSet<>();
        for (ScriptCalls.Definition defined : script.definitions()) {
            if (defined.name().contains(".")) {
                lines.add(line(
                        defined.isRemote() ? "remote" : "local", defined.name(), "", defined.endpoint(), "", "", ""));
            }
        }
        for (ScriptCalls.Caller caller : script.callers()) {
            caller.calls().stream()
                    .filter(call ->
                            call.billing() != Billing.IF_REMOTE || !caller.dml().isEmpty())
                    .forEach(call -> lines.add(line(
                            Names.key(call.billing().name()),
                            call.site().name(),
                            call.site().model(),
                            call.site().endpoint(),
                            caller.dml(),
                            caller.target(),
                            call.narrowing())));
        }
        script.unread().stream()
                .map(ScriptCalls.Unread::mention)
                .forEach(call -> lines.add(line(Names.key(call.billing().name()), call.name(), "", "", "", "", "?")));
        return String.join("\n", lines);
    }

    private static String line(String... values) {
        return Stream.of(values).map(value -> value.replaceAll("[\t\n]", " ")).collect(Collectors.joining("\t"));
    }
}
