package inquest.cost;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.cli.Cli;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells out what {@code inquest show} answers. */
public final class Answers {
    private Answers() {}

    /** A line for each row, with numbers to six decimals and a dash for unknown. Spaces part columns and arguments. */
    public static List<String> of(Cli cli, String columns, String arguments) {
        return cli.run(("show " + arguments + " --format jsonl").split(" ", -1)).records().stream()
                .map(record -> Stream.of(columns.split(" ", -1))
                        .map(column -> text(record.required(column)))
                        .collect(Collectors.joining(" | ")))
                .toList();
    }

    static String text(JsonNode value) {
        if (value.isNumber()) {
            return value.decimalValue()
                    .setScale(6, RoundingMode.HALF_UP)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return value.isNull() ? "-" : value.asText();
    }
}
