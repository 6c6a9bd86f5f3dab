package io.diflo.paper.image;

import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Velocity;
import io.diflo.model.flow.Weights;
import io.diflo.paper.experiment.UnitRangeNetwork;
import io.diflo.paper.image.Layers.Layer;
import io.diflo.paper.image.Layers.Steered;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The U-Net of Appendices J.4 and J.5, from a square grey condition to a square image.
 *
 * @param channels of the target
 * @param spareChannel whether the state has one more channel, always zero in the data, for the
 *     hinges to act on. The paper has none.
 * @param base a closed-form field that the network only corrects. The paper has none.
 */
public record UNet(
    int side,
    int channels,
    Body body,
    Conditioning conditioning,
    boolean spareChannel,
    Optional<GaussianBase> base)
    implements UnitRangeNetwork {
  /** The spare channel's field. Its deviation is not quite zero, to keep it finite at t = 1. */
  private static final GaussianBase TO_ZERO = new GaussianBase(0.02);

  /**
   * The size of the network.
   *
   * @param widths the channels at each scale, from the finest; each scale halves the side
   * @param blocks the residual blocks at each scale, on the way down and again on the way up
   * @param embedding the length of the time's embedding, and of the condition's tokens
   */
  public record Body(List<Integer> widths, int blocks, int embedding) {
    /** Tables 12 and 13. */
    public static final Body PAPER =
        new Body(List.of(64, 64, 128), /* blocks= */ 2, /* embedding= */ 128);

    /** A quarter of the paper's width, and half its depth. */
    static final Body QUICK = new Body(List.of(16, 16, 32), /* blocks= */ 1, /* embedding= */ 32);
  }

  /**
   * How the network is conditioned.
   *
   * @param stacked whether it is one more channel of the input
   * @param attendingScales how many of the coarsest scales attend to its encoding
   * @param encoderBlocks the residual blocks of its encoder
   */
  public record Conditioning(boolean stacked, int attendingScales, int encoderBlocks) {}

  /** The quick presets' network: 16×16 pixels, with a spare channel and a Gaussian base field. */
  public static UNet quick(int channels) {
    return new UNet(
        /* side= */ 16,
        channels,
        Body.QUICK,
        new Conditioning(/* stacked= */ true, /* attendingScales= */ 1, /* encoderBlocks= */ 1),
        /* spareChannel= */ true,
        Optional.of(new GaussianBase(/* sigma= */ 0.4)));
  }

  /** The same body, as a model of the conditions themselves. It ignores its own condition. */
  public UNet unconditional() {
    return new UNet(side, 1, body, new Conditioning(false, 0, 0), false, base);
  }

  @Override
  public int features() {
    return side * side;
  }

  @Override
  public int targets() {
    return side * side * channels;
  }

  @Override
  public int dimensions() {
    return side * side * planes();
  }

  @Override
  public VectorField field(Ops tf, Weights parameters) {
    VectorField learned = learned(tf, new Layers(tf, parameters));
    if (!spareChannel) {
      return base.map(gaussian -> gaussian.plus(tf, learned)).orElse(learned);
    }
    // The network does not see the spare channel, or a path that bends there would diverge and
    // ruin the prediction.
    VectorField nothing = c -> (x, t) -> tf.zerosLike(x);
    VectorField ofImage = base.map(gaussian -> gaussian.plus(tf, nothing)).orElse(nothing);
    VectorField ofSpare = TO_ZERO.plus(tf, nothing);
    return c -> {
      Velocity correction = learned.given(c);
      return (x, t) -> {
        var image = tf.slice(x, tf.array(0, 0), tf.array(-1, targets()));
        var spare = tf.slice(x, tf.array(0, targets()), tf.array(-1, features()));
        var closedForms = List.of(ofImage.given(c).at(image, t), ofSpare.given(c).at(spare, t));
        return tf.math.add(tf.concat(closedForms, tf.constant(1)), correction.at(image, t));
      };
    };
  }

  /** From the image's channels of a state to the velocity of all. */
  private VectorField learned(Ops tf, Layers layers) {
    int finest = body.widths().get(0);
    Layer encoder = conditioning.attendingScales() > 0 ? encoder(layers) : c -> c;
    Layer clock = layers.timeEmbedding(body.embedding());
    Layer entry = layers.convolution(3, channels + (conditioning.stacked() ? 1 : 0), finest);
    Stage trunk = scale(layers, 0, finest);
    Layer exit = layers.convolution(3, finest, planes(), Layers.QUIET_GAIN);
    return c -> {
      var condition = tf.reshape(c, tf.array(-1, side, side, 1));
      Steered guided = trunk.given(encoder.apply(condition));
      return (x, t) -> {
        var planar = tf.reshape(x, tf.array(-1, channels, side, side));
        var state = tf.linalg.transpose(planar, tf.array(0, 2, 3, 1));
        var input = entry.apply(conditioning.stacked() ? layers.stacked(state, condition) : state);
        var output = exit.apply(layers.bounded(guided.by(clock.apply(t)).apply(input)));
        return tf.reshape(
            tf.linalg.transpose(output, tf.array(0, 3, 1, 2)), tf.array(-1, dimensions()));
      };
    };
  }

  private int planes() {
    return channels + (spareChannel ? 1 : 0);
  }

  /** A part of the network. It is given the condition's encoding, and then the time embedding. */
  @FunctionalInterface
  private interface Stage {
    Steered given(Operand<TFloat32> context);

    default Stage then(Stage next) {
      return context -> {
        Steered first = given(context);
        Steered second = next.given(context);
        return time -> x -> second.by(time).apply(first.by(time).apply(x));
      };
    }
  }

  private Layer encoder(Layers layers) {
    int width = body.widths().get(0);
    List<Layer> chain = new ArrayList<>(List.of(layers.convolution(3, 1, width)));
    for (int i = 0; i < conditioning.encoderBlocks(); i++) {
      chain.add(layers.residual(width));
    }
    chain.add(layers::halved);
    chain.add(layers.convolution(1, width, body.embedding()));
    chain.add(layers.placed(side / 2, body.embedding()));
    return chain.stream()
        .reduce((first, second) -> c -> second.apply(first.apply(c)))
        .orElseThrow();
  }

  /** This scale on the way down, all coarser ones, and this scale on the way up. */
  private Stage scale(Layers layers, int level, int inputs) {
    int width = body.widths().get(level);
    Stage down = blocks(layers, level, inputs);
    if (level == body.widths().size() - 1) {
      return down.then(blocks(layers, level, width));
    }
    Stage coarser = scale(layers, level + 1, width);
    Stage detour =
        context -> {
          Steered inner = coarser.given(context);
          return time ->
              x ->
                  layers.stacked(
                      x, layers.enlarged(inner.by(time).apply(layers.halved(x)), side >> level));
        };
    return down.then(detour).then(blocks(layers, level, width + body.widths().get(level + 1)));
  }

  private Stage blocks(Layers layers, int level, int inputs) {
    int width = body.widths().get(level);
    List<Stage> stages = new ArrayList<>();
    for (int i = 0; i < body.blocks(); i++) {
      Steered residual = layers.timedResidual(i == 0 ? inputs : width, width, body.embedding());
      stages.add(context -> residual);
      if (level >= body.widths().size() - conditioning.attendingScales()) {
        Steered attention = layers.crossAttention(side >> level, width, side / 2, body.embedding());
        stages.add(
            context -> {
              Layer attending = attention.by(context);
              return time -> attending;
            });
      }
    }
    return stages.stream().reduce(Stage::then).orElseThrow();
  }
}
