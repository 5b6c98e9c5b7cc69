package inquest.cost;

import inquest.question.Field;

/** Dimensions that sort a figure into three bands. */
final class Bands {
    private Bands() {}

    /** A figure on a bound is in the lower band, and an unknown one in none. */
    static Field of(String name, String label, String figure, long low, String lowWords, long high, String highWords) {
        String[] bands = {"up to " + lowWords, lowWords + " to " + highWords, "over " + highWords};
        return Field.of(name, label, Field.Type.NAME, Field.Trait.DIMENSION)
                .computedAs(
                        "CASE WHEN %1$s <= %2$s THEN '%4$s' WHEN %1$s <= %3$s THEN '%5$s' WHEN %1$s > %3$s THEN '%6$s' END"
                                .formatted(figure, low, high, bands[0], bands[1], bands[2]))
                .oneOf(bands);
    }
}
