package io.diflo.sim;

/**
 * The rigid-body dynamics of the arm, M(q) q̈ + b(q, q̇) = τ, in SI units. The waist turns about
 * the vertical. Two uniform rods swing in the plane that it carries, with a point mass at their
 * tip.
 */
record Linkage(double upperArmKg, double forearmKg, double toolKg) {
  static final double UPPER_ARM_METRES = 0.42;
  static final double FOREARM_METRES = 0.39;

  /** Each motor's rotor as felt through its gearbox, with the turntable for the waist. */
  static final Joints ROTOR_KG_M2 = new Joints(0.6, 0.8, 0.3);

  /** The sines and cosines of the upper arm's and the forearm's elevations. */
  record Posture(double sinUpper, double cosUpper, double sinFore, double cosFore) {
    /** The shoulder's angle is up from the horizontal, the elbow's up from the upper arm. */
    static Posture of(Joints angles) {
      double upper = angles.shoulder();
      double fore = upper + angles.elbow();
      return new Posture(
          StrictMath.sin(upper), StrictMath.cos(upper), StrictMath.sin(fore), StrictMath.cos(fore));
    }

    double sinElbow() {
      return sinFore * cosUpper - cosFore * sinUpper;
    }

    double cosElbow() {
      return cosFore * cosUpper + sinFore * sinUpper;
    }
  }

  /** The mass matrix. The waist is coupled to the other two only through b. */
  private record Inertia(double waist, double shoulder, double elbow, double coupled) {}

  Linkage carrying(double payloadKg) {
    return new Linkage(upperArmKg, forearmKg, toolKg + payloadKg);
  }

  /** Inverse dynamics: τ = M q̈ + b. */
  Joints torques(Posture posture, Joints speeds, Joints accelerations) {
    Inertia m = inertia(posture);
    return new Joints(
            m.waist() * accelerations.waist(),
            m.shoulder() * accelerations.shoulder() + m.coupled() * accelerations.elbow(),
            m.coupled() * accelerations.shoulder() + m.elbow() * accelerations.elbow())
        .plus(coriolis(posture, speeds))
        .plus(gravity(posture));
  }

  /** Forward dynamics: q̈ = M⁻¹ (τ − b). */
  Joints accelerations(Posture posture, Joints speeds, Joints torques) {
    Inertia m = inertia(posture);
    Joints net = torques.minus(coriolis(posture, speeds)).minus(gravity(posture));
    double determinant = m.shoulder() * m.elbow() - m.coupled() * m.coupled();
    return new Joints(
        net.waist() / m.waist(),
        (m.elbow() * net.shoulder() - m.coupled() * net.elbow()) / determinant,
        (m.shoulder() * net.elbow() - m.coupled() * net.shoulder()) / determinant);
  }

  /**
   * The torques Jᵀf of three contact forces, one for each joint: sideways on the tool, down across
   * the end of the upper arm, and down across the end of the forearm.
   */
  static Joints contactTorques(Posture p, Joints newtons) {
    double reach = UPPER_ARM_METRES * p.cosUpper() + FOREARM_METRES * p.cosFore();
    double toolLever = FOREARM_METRES + UPPER_ARM_METRES * p.cosElbow();
    return new Joints(
            reach * newtons.waist(),
            UPPER_ARM_METRES * newtons.shoulder() + toolLever * newtons.elbow(),
            FOREARM_METRES * newtons.elbow())
        .times(-1);
  }

  private Inertia inertia(Posture p) {
    double aboutVertical =
        upperKgM2() * p.cosUpper() * p.cosUpper()
            + foreKgM2() * p.cosFore() * p.cosFore()
            + 2 * crossKgM2() * p.cosUpper() * p.cosFore();
    double cross = crossKgM2() * p.cosElbow();
    return new Inertia(
        ROTOR_KG_M2.waist() + aboutVertical,
        ROTOR_KG_M2.shoulder() + upperKgM2() + foreKgM2() + 2 * cross,
        ROTOR_KG_M2.elbow() + foreKgM2(),
        foreKgM2() + cross);
  }

  /** The Coriolis and centrifugal torques. */
  private Joints coriolis(Posture p, Joints v) {
    // Half the slopes of the waist's inertia along the elbow's and the shoulder's angle.
    double byElbow = -p.sinFore() * (foreKgM2() * p.cosFore() + crossKgM2() * p.cosUpper());
    double byShoulder =
        byElbow - p.sinUpper() * (upperKgM2() * p.cosUpper() + crossKgM2() * p.cosFore());
    double cross = crossKgM2() * p.sinElbow();
    double waistSquared = v.waist() * v.waist();
    return new Joints(
        2 * v.waist() * (byShoulder * v.shoulder() + byElbow * v.elbow()),
        -byShoulder * waistSquared - cross * v.elbow() * (2 * v.shoulder() + v.elbow()),
        -byElbow * waistSquared + cross * v.shoulder() * v.shoulder());
  }

  private Joints gravity(Posture p) {
    double fore = foreKgM() * p.cosFore();
    double upper = (upperArmKg / 2 + forearmKg + toolKg) * UPPER_ARM_METRES * p.cosUpper();
    return new Joints(0, upper + fore, fore).times(Mechanism.GRAVITY);
  }

  /** The inertia about the shoulder, with all that lies beyond the elbow gathered there. */
  private double upperKgM2() {
    return (upperArmKg / 3 + forearmKg + toolKg) * UPPER_ARM_METRES * UPPER_ARM_METRES;
  }

  /** The inertia of forearm and tool about the elbow. */
  private double foreKgM2() {
    return (forearmKg / 3 + toolKg) * FOREARM_METRES * FOREARM_METRES;
  }

  /** The first moment of forearm and tool about the elbow. */
  private double foreKgM() {
    return (forearmKg / 2 + toolKg) * FOREARM_METRES;
  }

  private double crossKgM2() {
    return UPPER_ARM_METRES * foreKgM();
  }
}
