package io.diflo.sim;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A differential-drive base on a level floor, with its centre of mass on the axle. */
final class Rover implements Mechanism {
  static final String LEFT_WHEEL = "left_wheel";
  static final String RIGHT_WHEEL = "right_wheel";
  static final List<String> WHEELS = List.of(LEFT_WHEEL, RIGHT_WHEEL);
  static final List<String> CHANNELS =
      Stream.concat(JointSensors.channels(WHEELS), Imu.channels()).toList();

  private static final double NOMINAL_KG = 30;
  private static final double GYRATION_RADIUS_METRES = 0.21;
  private static final JointSensors.Spec SENSORS =
      new JointSensors.Spec(
          new Sensor.Spec(0.0004, 0, 0.2),
          new Sensor.Spec(0.03, 0, 1),
          new Sensor.Spec(0.03, 0.015, 0.5));

  private final double massKg;
  private final Wheel left;
  private final Wheel right;
  private final RoverRoute route;
  private final JointSensors encoders;
  private final Imu imu;
  private final Odometry odometry = new Odometry();
  private Sides commanded = Sides.ZERO;
  private Sides groundSpeed = Sides.ZERO;
  private Sides acceleration = Sides.ZERO;
  private double speedShare = 1;

  Rover(SplittableRandom random, Faults faults) {
    massKg = NOMINAL_KG * random.nextDouble(0.97, 1.03);
    left = new Wheel(LEFT_WHEEL, massKg / 2, random, faults);
    right = new Wheel(RIGHT_WHEEL, massKg / 2, random, faults);
    route = new RoverRoute(random.split());
    encoders = new JointSensors(WHEELS, SENSORS, random.split(), faults);
    imu = new Imu(random.split(), faults);
  }

  @Override
  public void tick(boolean stopped) {
    Sides wanted = route.tick(stopped);
    commanded = new Sides(speedShare * wanted.left(), speedShare * wanted.right());
    acceleration = accelerationUnder(left.push(commanded.left()), right.push(commanded.right()));
    groundSpeed =
        new Sides(
            groundSpeed.left() + acceleration.left() * TICK_SECONDS,
            groundSpeed.right() + acceleration.right() * TICK_SECONDS);
    left.roll(groundSpeed.left());
    right.roll(groundSpeed.right());
  }

  @Override
  public void publish(long step, BiConsumer<String, Message.Builder> publisher) {
    publisher.accept(Imu.TOPIC, imu.read(groundSpeed, acceleration));
    if (step % 2 == 0) {
      JointSensors.State onLeft = encoders.read(0, left.state());
      JointSensors.State onRight = encoders.read(1, right.state());
      publisher.accept(JointSensors.TOPIC, encoders.message(onLeft, onRight));
      publisher.accept(
          Odometry.TOPIC,
          odometry.update(
              atRims(onLeft.radians(), onRight.radians()),
              atRims(onLeft.radiansPerSecond(), onRight.radiansPerSecond())));
    }
  }

  @Override
  public void setSpeedShare(double share) {
    speedShare = share;
  }

  @Override
  public Optional<Message> command() {
    return Optional.of(
        Message.builder(BuiltInTypes.get("geometry_msgs/Twist"))
            .set("linear.x", commanded.forward())
            .set("angular.z", commanded.turn())
            .build());
  }

  @Override
  public double speed() {
    return Math.abs(groundSpeed.forward());
  }

  /** The true speed of each side, in m/s. */
  Sides groundSpeed() {
    return groundSpeed;
  }

  /**
   * Solves M a = f in the two sides' ground speeds, where M comes from the kinetic energy ½ m ((l +
   * r) / 2)² + ½ I ((r − l) / track)².
   */
  private Sides accelerationUnder(double leftNewtons, double rightNewtons) {
    double gyration = GYRATION_RADIUS_METRES / Sides.TRACK_METRES;
    double turningKg = massKg * gyration * gyration;
    double leftKg = massKg / 4 + turningKg + left.addedKg();
    double rightKg = massKg / 4 + turningKg + right.addedKg();
    double coupledKg = massKg / 4 - turningKg;
    double determinant = leftKg * rightKg - coupledKg * coupledKg;
    return new Sides(
        (rightKg * leftNewtons - coupledKg * rightNewtons) / determinant,
        (leftKg * rightNewtons - coupledKg * leftNewtons) / determinant);
  }

  private static Sides atRims(double leftAngular, double rightAngular) {
    return new Sides(leftAngular * Wheel.RADIUS_METRES, rightAngular * Wheel.RADIUS_METRES);
  }
}
