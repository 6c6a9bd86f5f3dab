package io.diflo.model.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.InvalidProtocolBufferException;
import io.diflo.model.config.Proposal;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Folding;
import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.Solver;
import io.diflo.model.flow.VectorField;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.HorizonNetwork;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.recording.Recording;
import io.diflo.paper.diffpath.DiffPath;
import io.diflo.paper.experiment.Readout;
import io.diflo.paper.experiment.Sampler;
import io.diflo.paper.image.PatchNorm;
import io.diflo.paper.image.UNet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tensorflow.Graph;
import org.tensorflow.TensorFlow;
import org.tensorflow.internal.c_api.TF_Buffer;
import org.tensorflow.internal.c_api.TF_Status;
import org.tensorflow.internal.c_api.global.tensorflow;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.KernelDef;
import org.tensorflow.proto.KernelList;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.types.TFloat32;

/**
 * Holds every op of the steps and the solves against the kernels that TensorFlow's GPU natives
 * register. That takes {@code -Pgpu}, and no GPU.
 *
 * <p>It is in this module for the U-Nets, and in the trainer's package for {@link TrainingStep}.
 */
class GpuKernelsTest {
  private static List<KernelDef> kernels;

  @BeforeAll
  static void readTheRegistry() throws InvalidProtocolBufferException {
    assumeTrue(System.getProperty("tensorflow.platform", "").endsWith("-gpu"), "needs -Pgpu");
    TensorFlow.version();
    try (TF_Status status = TF_Status.newStatus()) {
      TF_Buffer buffer = tensorflow.TF_GetAllRegisteredKernels(status);
      kernels =
          KernelList.parseFrom(buffer.dataAsByteBuffer()).getKernelList().stream()
              .filter(kernel -> Set.of("GPU", "DEFAULT").contains(kernel.getDeviceType()))
              .toList();
      tensorflow.TF_DeleteBuffer(buffer);
    }
  }

  private static Set<String> opsWithoutKernel(Consumer<Ops> build) {
    try (Graph graph = new Graph()) {
      build.accept(Ops.create(graph));
      return opsWithoutKernel(graph.toGraphDef());
    }
  }

  private static Set<String> opsWithoutKernel(GraphDef graph) {
    return graph.getNodeList().stream()
        .filter(node -> kernels.stream().noneMatch(kernel -> runs(kernel, node)))
        .map(node -> node.getOp() + " " + node.getAttrMap())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static boolean runs(KernelDef kernel, NodeDef node) {
    return kernel.getOp().equals(node.getOp())
        && kernel.getConstraintList().stream()
            .allMatch(
                allowed ->
                    allowed
                        .getAllowedValues()
                        .getList()
                        .getTypeList()
                        .contains(node.getAttrOrThrow(allowed.getName()).getType()));
  }

  static Stream<Network> networks() {
    var body = new UNet.Body(List.of(4, 4, 8), 2, 8);
    return Stream.of(
        new UNet(16, 1, body, new UNet.Conditioning(false, 1, 2), false, Optional.empty()),
        new UNet(
            16,
            3,
            body,
            new UNet.Conditioning(true, 2, 1),
            true,
            Optional.of(new GaussianBase(0.4))),
        robot());
  }

  private static Network robot() {
    var random = new SplittableRandom(0);
    List<float[]> rows =
        Stream.generate(() -> new float[] {random.nextFloat(), random.nextFloat()})
            .limit(50)
            .toList();
    return new HorizonNetwork(Recipe.of(20), new Examples.Batch(rows, rows, List.of()));
  }

  @Test
  void anOpThatOnlyTheCpuHasIsFound() {
    assertThat(opsWithoutKernel(tf -> tf.dtypes.asString(tf.constant(1f))))
        .singleElement()
        .asString()
        .startsWith("AsString");
  }

  @ParameterizedTest
  @MethodSource("networks")
  void theTrainingStep(Network network) {
    TrainingConfig training = Recipe.of(20).training().withBatchesPerStep(4).withEmaDecay(0.9999);
    assertThat(
            opsWithoutKernel(
                tf -> new TrainingStep(tf, network, training, new Variables(tf, 0, Map.of()), 0)))
        .isEmpty();
  }

  @Test
  void theDigitsPgd() {
    float[][] batch = new float[2][16];
    assertThat(
            opsWithoutKernel(
                tf ->
                    new PatchNorm(4, 2).steepestAscent(tf, tf.constant(batch), tf.constant(batch))))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("networks")
  void theSolvesAndTheBaselines(Network network) {
    Sampler sampler = new Sampler(new Solver(Solver.Method.RK4, 2), false);
    for (Readout readout :
        List.of(sampler.scored(), sampler.scoreAndSpeed(), sampler.negativeLogLikelihood())) {
      assertThat(opsWithoutKernel(tf -> read(tf, network, readout))).isEmpty();
    }
  }

  @Test
  void theNodesSolveAsItIsLoaded(@TempDir Path folder) throws IOException {
    var random = new SplittableRandom(0);
    String log =
        IntStream.range(0, 3000)
            .mapToObj(i -> i / 50.0 + "," + (Math.sin(0.06 * i) + 0.01 * random.nextGaussian()))
            .collect(Collectors.joining("\n", "time,angle\n", "\n"));
    var runs = List.of(Recording.open(Files.writeString(folder.resolve("log.csv"), log)));
    Model model =
        new TrainingPipeline(Recipe.of(20), 0, Device.CPU)
            .run(Proposal.of(runs).config(), runs, new ModelFolder(folder.resolve("model")), false);
    GraphDef solve = Folding.of(model.field().graph());

    assertThat(SolveGraph.has(solve, SolveGraph.RESIDUALS)).isTrue();
    assertThat(opsWithoutKernel(solve)).isEmpty();
  }

  @Test
  void diffPath() {
    UNet network = ((UNet) networks().findFirst().orElseThrow()).unconditional();
    assertThat(opsWithoutKernel(tf -> read(tf, network, DiffPath::statistics))).isEmpty();
  }

  private static void read(Ops tf, Network network, Readout readout) {
    var conditions =
        tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(-1, network.features())));
    var noise =
        tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(-1, network.dimensions())));
    VectorField field =
        network.field(tf, (name, shape, bound) -> tf.zeros(tf.constant(shape), TFloat32.class));
    readout.build(tf, network, field, new Readout.Inputs(conditions, noise, noise));
  }
}
