package io.diflo.node.ros;

import java.util.List;

/** A parameter as {@code ros2 param} shows it. */
public sealed interface DeclaredParameter {
  String name();

  String description();

  /** A {@code bool}. */
  record Flag(String name, boolean value, String description) implements DeclaredParameter {}

  /** A {@code double}. */
  record Real(String name, double value, String description) implements DeclaredParameter {}

  /** A {@code string}. */
  record Word(String name, String value, String description) implements DeclaredParameter {}

  /** A {@code string array}. */
  record Words(String name, List<String> value, String description) implements DeclaredParameter {}
}
