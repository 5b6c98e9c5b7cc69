package inquest;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("inquest");

    /** A package may use only the layers before its own. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("model"),
            List.of("text"),
            List.of("googlesql"),
            List.of("source"),
            List.of("store"),
            List.of("ingest"),
            List.of("question"),
            List.of("queries", "audit", "lineage", "catalog", "cost", "triage"),
            List.of("runs"),
            List.of("findings"),
            List.of("cli", "ui"),
            List.of("benchmark"),
            List.of("app"));

    @Test
    void everyPackageHasALayer() {
        assertThat(SOURCE.stream()
                        .map(type -> type.getPackageName().split("\\.", -1)[1])
                        .distinct())
                .isSubsetOf(LAYERS.stream().flatMap(List::stream).toList());
    }

    @Test
    void importsPointOnlyAtEarlierLayers() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            for (String name : LAYERS.get(layer)) {
                String[] forbidden = LAYERS.subList(layer, LAYERS.size()).stream()
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(name))
                        .map(other -> "inquest." + other + "..")
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage("inquest." + name + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .check(SOURCE);
            }
        }
    }

    @Test
    void theModelUsesOnlyTheJdk() {
        noClasses()
                .that()
                .resideInAnyPackage("inquest.model..", "inquest.text..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("java..", "org.jspecify..", "inquest..")
                .check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({
        "javafx.., inquest.ui.. inquest.app.. inquest.benchmark..",
        "com.databricks.., inquest.source.databricks..",
        "com.google.., inquest.source.bigquery..",
        "org.antlr.., inquest.googlesql..",
        "org.duckdb.., inquest.store..",
        "picocli.., inquest.cli.. inquest.benchmark.."
    })
    void aLibraryStaysInItsOwnPackages(String library, String allowed) {
        noClasses()
                .that()
                .resideOutsideOfPackages(allowed.split(" ", -1))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SOURCE);
    }

    @Test
    void onlyTheDeskReachesTheClipboard() {
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName("inquest.ui.control.Desk")
                .should()
                .callMethod(Clipboard.class, "getSystemClipboard")
                .check(SOURCE);
    }
}
