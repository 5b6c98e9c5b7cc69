package inquest.source.logs;

/** How grave a log record is, from least to most. */
public enum Level {
    /** The record names no level. */
    NONE,
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR,
    FATAL;

    public boolean isAtLeast(Level other) {
        return compareTo(other) >= 0;
    }

    /** From 0, for counting by level. */
    @SuppressWarnings("EnumOrdinal")
    int rank() {
        return ordinal();
    }

    /** Takes the word of log4j, Python or java.util.logging, in capitals. */
    static Level of(String word) {
        return switch (word) {
            case "TRACE" -> TRACE;
            case "DEBUG" -> DEBUG;
            case "INFO" -> INFO;
            case "WARN", "WARNING" -> WARN;
            case "ERROR", "SEVERE" -> ERROR;
            case "FATAL", "CRITICAL" -> FATAL;
            default -> NONE;
        };
    }
}
