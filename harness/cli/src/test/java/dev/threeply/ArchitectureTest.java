package dev.threeply;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The direction of dependencies, as docs/architecture.md gives it. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.threeply");

  @ParameterizedTest(name = "{0} may use: {1}")
  @CsvSource({
    "api, ''",
    "wire, api",
    "core, api wire",
    "blocking, api wire core",
    "threads, api core blocking",
    "helidon, api wire core blocking",
    "loop, api core",
    "workloads, api",
    "input, ''",
    "machine, input",
    "results, input",
    "load, input machine results",
    "ab, input machine results load",
    "report, input results",
    "serve, input machine results api workloads",
    "host, input machine results api serve",
    "suite, input machine results api serve host load report",
    "soak, machine host load",
    "workshop, input machine results api serve host load report"
  })
  void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
    String[] permitted =
        Stream.of((name + " " + allowed).split(" "))
            .map(ArchitectureTest::tree)
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage(tree(name))
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(permitted).or(resideOutsideOfPackage("dev.threeply..")))
        .check(PRODUCT);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.threeply.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @ParameterizedTest(name = "{0} is used only in {1}")
  @CsvSource({"picocli.., cli", "io.helidon.., helidon"})
  void aFrameworkStaysInItsPackage(String framework, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(tree(home))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(framework)
        .check(PRODUCT);
  }

  @Test
  void theWireFormatKnowsNoSocketsAndNoThreads() {
    noClasses()
        .that()
        .resideInAPackage(tree("wire"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\..*(Socket|Selector|Thread|Executor).*")
        .check(PRODUCT);
  }

  private static String tree(String name) {
    return "dev.threeply." + name + "..";
  }
}
