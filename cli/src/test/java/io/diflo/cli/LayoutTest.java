package io.diflo.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the modules to the table in docs/architecture.md. */
class LayoutTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.diflo");

  @Test
  void eachModuleUsesOnlyThoseBelowIt() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module :
        List.of(
            "msgs", "calibration", "model", "node", "sim", "console", "paper", "bench", "cli")) {
      layers = layers.layer(module).definedBy("io.diflo." + module + "..");
    }
    layers
        .ensureAllClassesAreContainedInArchitecture()
        .whereLayer("msgs")
        .mayNotAccessAnyLayer()
        .whereLayer("calibration")
        .mayNotAccessAnyLayer()
        .whereLayer("model")
        .mayOnlyAccessLayers("msgs", "calibration")
        .whereLayer("node")
        .mayOnlyAccessLayers("msgs", "calibration", "model")
        .whereLayer("sim")
        .mayOnlyAccessLayers("msgs")
        .whereLayer("console")
        .mayOnlyAccessLayers("msgs", "model")
        .whereLayer("paper")
        .mayOnlyAccessLayers("msgs", "calibration", "model", "console")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(CODE);
  }

  @Test
  void onlyTheModelAndThePapersBenchmarksSeeTensorFlow() {
    confine("org.tensorflow..", "io.diflo.model..", "io.diflo.paper..");
  }

  @Test
  void onlyThePapersBenchmarksSeeTheirFileFormats() {
    confine("io.jhdf..", "io.diflo.paper..");
    confine("us.hebi.matlab..", "io.diflo.paper..");
  }

  /** The rules on classes would miss a dependency that is declared and never used. */
  @ParameterizedTest
  @ValueSource(strings = {".", "msgs", "calibration", "model", "node"})
  void theNodeDependsOnNoArtifactOfThePapersBenchmarks(String module) {
    assertThat(Path.of("..", module, "pom.xml"))
        .content(UTF_8)
        .doesNotContain("diflo-paper", "jhdf", "mfl-core");
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.diflo.(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            CODE.stream()
                .filter(JavaClass::isTopLevelClass)
                // protoc names these, after the released fleet.proto.
                .filter(type -> !type.getPackageName().equals("io.diflo.msgs.fleet"))
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void onlyTheTransportsAndTheDeviceCallNativeCode() {
    confine(
        "com.sun.jna..", "io.diflo.node.dds..", "io.diflo.node.rcl..", "io.diflo.model.device..");
  }

  /** That package is left out of a build without rcljava, so nothing may depend on it. */
  @Test
  void onlyOnePackageSeesRclJava() {
    confine("org.ros2..", "io.diflo.node.rcljava..");
    confine("io.diflo.node.rcljava..", "io.diflo.node.rcljava..");
  }

  @Test
  void onlyTheFleetLinkSeesPaho() {
    confine("org.eclipse.paho..", "io.diflo.node.mqtt..");
  }

  @Test
  void onlyTheCommandLineSeesPrometheus() {
    confine("io.prometheus..", "io.diflo.cli..");
  }

  @Test
  void theMonitorHasNoClockThreadOrSocket() {
    noClasses()
        .that()
        .resideInAPackage("io.diflo.node.monitor..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "java.util.concurrent..", "io.diflo.node.dds..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, System.class)
        .check(CODE);
  }

  @Test
  void packagesAreNamedForConcepts() {
    noClasses().should().resideInAnyPackage("..util..", "..common..", "..impl..").check(CODE);
  }

  private static void confine(String library, String... packages) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CODE);
  }
}
