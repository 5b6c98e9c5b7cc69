package inquest.findings;

/**
 * A number that a rule goes by, which the user may change.
 *
 * @param name unique in its rule
 * @param meaning what it limits, with its unit, as the label of a form
 */
public record Threshold(String name, String meaning, double usual) {}
