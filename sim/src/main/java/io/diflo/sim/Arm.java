package io.diflo.sim;

import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/** A three-joint arm under PID control, with feedforward from a model that is slightly wrong. */
final class Arm implements Mechanism {
  static final String WAIST = "waist";
  static final String SHOULDER = "shoulder";
  static final String ELBOW = "elbow";
  static final List<String> JOINTS = List.of(WAIST, SHOULDER, ELBOW);
  static final List<String> CHANNELS = JointSensors.channels(JOINTS).toList();

  private static final Linkage NOMINAL = new Linkage(6, 2.5, 1);
  private static final Drive.Spec WAIST_DRIVE =
      new Drive.Spec(1500, 6000, 60, new Friction(3, 4), 1);
  private static final Drive.Spec SHOULDER_DRIVE =
      new Drive.Spec(2000, 8000, 100, new Friction(4, 5), 1);
  private static final Drive.Spec ELBOW_DRIVE =
      new Drive.Spec(800, 3200, 50, new Friction(2, 2.5), 1);
  private static final double DERIVATIVE_SECONDS = 0.06;
  private static final JointSensors.Spec SENSORS =
      new JointSensors.Spec(
          new Sensor.Spec(0.0001, 0.0005, 0.1),
          new Sensor.Spec(0.004, 0, 0.15),
          new Sensor.Spec(0.2, 0.1, 4));
  private static final double PAYLOAD_KG = 1;
  private static final double CONTACT_NEWTONS = 80;
  private static final double CONTACT_SECONDS = 0.2;

  private final Faults faults;
  private final Linkage linkage;
  private final List<Drive> drives;
  private final Trajectory trajectory;
  private final JointSensors sensors;
  private Joints angles;
  private Joints speeds = Joints.ZERO;

  Arm(SplittableRandom random, Faults faults) {
    this.faults = faults;
    linkage = NOMINAL.carrying(random.nextDouble(-0.05, 0.05));
    drives =
        List.of(
            new Drive(WAIST, WAIST_DRIVE, random, faults),
            new Drive(SHOULDER, SHOULDER_DRIVE, random, faults),
            new Drive(ELBOW, ELBOW_DRIVE, random, faults));
    trajectory = new Trajectory(random.split());
    sensors = new JointSensors(JOINTS, SENSORS, random.split(), faults);
    angles = trajectory.setpoint().angles();
  }

  @Override
  public void tick(boolean stopped) {
    trajectory.tick(stopped);
    var posture = Linkage.Posture.of(angles);
    control(posture, trajectory.setpoint());
    move(posture);
  }

  @Override
  public void publish(long step, BiConsumer<String, Message.Builder> publisher) {
    publisher.accept(JointSensors.TOPIC, sensors.message(read(0), read(1), read(2)));
  }

  @Override
  public double speed() {
    return speeds.largestMagnitude();
  }

  private void control(Linkage.Posture posture, Trajectory.Setpoint wanted) {
    Joints feedforward = NOMINAL.torques(posture, wanted.speeds(), wanted.accelerations());
    Joints error =
        wanted.angles().minus(angles).plus(wanted.speeds().minus(speeds).times(DERIVATIVE_SECONDS));
    for (int joint = 0; joint < drives.size(); joint++) {
      drives.get(joint).control(error.get(joint), feedforward.get(joint));
    }
  }

  /** One step of semi-implicit Euler. */
  private void move(Linkage.Posture posture) {
    Joints contactNewtons =
        Joints.of(j -> CONTACT_NEWTONS * faults.contact(JOINTS.get(j), CONTACT_SECONDS));
    Joints torques =
        Joints.of(j -> drives.get(j).outputNewtonMetres(speeds.get(j)))
            .plus(Linkage.contactTorques(posture, contactNewtons));
    Linkage loaded = linkage.carrying(PAYLOAD_KG * faults.size(Fault.Kind.PAYLOAD, ELBOW));
    speeds = speeds.plus(loaded.accelerations(posture, speeds, torques).times(TICK_SECONDS));
    angles = angles.plus(speeds.times(TICK_SECONDS));
  }

  private JointSensors.State read(int joint) {
    double effort = drives.get(joint).effortNewtonMetres();
    return sensors.read(
        joint, new JointSensors.State(angles.get(joint), speeds.get(joint), effort));
  }
}
