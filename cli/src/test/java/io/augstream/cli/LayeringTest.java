package io.augstream.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.core.domain.properties.HasParameterTypes.Predicates.rawParameterTypes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.augstream.Augmenter;
import io.prometheus.client.CollectorRegistry;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Maven keeps the modules in order; these rules do the same for the packages within them. */
class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.augstream");

  private static String[] ours(String packages) {
    return Arrays.stream(packages.split(" "))
        .map(name -> "io.augstream." + name)
        .toArray(String[]::new);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(PRODUCT.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "jdk.incubator.., kernel",
    "org.bytedeco.., codec engine.opencv cli.sheet",
    "jcuda.., cuda.device",
    "org.apache.kafka.., kafka.. jobs.input jobs.metrics cli.demo",
    "kafka.., kafka.broker",
    "org.apache.flink.., kafka.flink jobs.ab jobs.augment jobs.cluster jobs.config jobs.input jobs.local jobs.metrics jobs.state jobs.status cli.job",
    "io.prometheus.., jobs.ab jobs.input jobs.metrics",
    "picocli.., cli..",
    // It is found by ServiceLoader alone.
    "io.augstream.cuda.., cuda.."
  })
  void eachLibraryStaysInItsPackages(String library, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(ours(users))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    // Steps only draw, and targets and plans follow from primitives alone.
    "step steps.., codec.. decoder engine.. kernel plan targets",
    "plan, codec.. decoder engine.. kernel step steps.. targets",
    "targets, decoder engine.. kernel plan step steps..",
    // Engines and kernels know no step.
    "engine.. cuda.. kernel codec.. decoder, step steps.. pipeline targets",
    // The native engine is the audit's second opinion, so it shares no pixel code.
    "engine.opencv codec, engine.fused decoder codec.jpeg kernel plan",
    // The fused engine knows decoders only by their interface.
    "engine.fused, codec.jpeg",
    // Datasets, the worker and the commands on files run with no service.
    "batch dataset tensor jobs.worker jobs.audit jobs.loader cli.files cli.pipeline cli.option cli.console, kafka.. benchmarks.. jobs.ab jobs.augment jobs.config jobs.local jobs.metrics"
  })
  void packagesKeepToTheirJobs(String packages, String forbidden) {
    noClasses()
        .that()
        .resideInAnyPackage(ours(packages))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ours(forbidden))
        .check(PRODUCT);
  }

  @Test
  void everyHostAugmentsThroughTheWorker() {
    noClasses()
        .that()
        .resideInAnyPackage(ours("jobs.augment jobs.loader"))
        .or()
        .haveSimpleName("ApplyCommand")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Augmenter.class)
        .check(PRODUCT);
  }

  @Test
  void metricsHaveTheirOwnRegistryWhichNoProgramStateIsReadFrom() {
    noClasses()
        .should()
        .accessField(CollectorRegistry.class, "defaultRegistry")
        .orShould()
        .callMethodWhere(target(owner(assignableTo(CollectorRegistry.class))))
        .orShould()
        .callMethodWhere(target(name("register")).and(target(rawParameterTypes(new Class<?>[0]))))
        .check(PRODUCT);
  }

  @Test
  void theDecoderInterfacesShowNoneOfOpenCvsTypes() {
    noMethods()
        .that()
        .haveName("decode")
        .and()
        .areDeclaredInClassesThat()
        .resideInAnyPackage(ours("codec decoder"))
        .should()
        .haveRawReturnType(resideInAPackage("org.bytedeco.."))
        .check(PRODUCT);
  }
}
