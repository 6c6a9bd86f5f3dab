package io.diflo.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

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
  void onlyTheTransportAndTheDeviceCallNativeCode() {
    confine("com.sun.jna..", "io.diflo.node.dds..", "io.diflo.model.device..");
  }

  @Test
  void onlyTheFleetLinkSeesPaho() {
    confine("org.eclipse.paho..", "io.diflo.node.mqtt..");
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
