package inquest.googlesql;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The routines and models that are known to be remote, or known not to be.
 *
 * @param isRemote by {@code project.dataset.name} or {@code dataset.name}
 */
public record RemoteNames(Map<String, Boolean> isRemote) {
    public static final RemoteNames NONE = new RemoteNames(Map.of());

    public RemoteNames andRemote(Collection<String> names) {
        Map<String, Boolean> more = new HashMap<>(isRemote);
        names.forEach(name -> more.put(name.replace("`", ""), true));
        return new RemoteNames(more);
    }

    /** A name with no project is remote if it is so in any project. Empty if it is not known. */
    Optional<Boolean> isRemote(String written) {
        return Optional.ofNullable(isRemote.get(written))
                .or(() -> isRemote.entrySet().stream()
                        .filter(known ->
                                known.getKey().endsWith("." + written) || written.endsWith("." + known.getKey()))
                        .map(Map.Entry::getValue)
                        .reduce(Boolean::logicalOr));
    }
}
