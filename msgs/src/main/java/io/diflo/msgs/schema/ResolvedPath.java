package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A dotted path, resolved against one type. Only the type can tell where a key ends: after an array
 * of messages the path goes on from the first {@code ]}, while the key of any other array runs to
 * the end of the path, whatever it contains.
 */
record ResolvedPath(MessageType root, List<PathStep> steps) {
  static ResolvedPath resolve(MessageType root, String path) {
    List<PathStep> steps = new ArrayList<>();
    MessageType owner = root;
    int at = 0;
    while (true) {
      int nameEnd = endOfName(path, at);
      int position = positionOf(owner, path.substring(at, nameEnd), root, path);
      Field field = owner.fields().get(position);
      String key = key(field, nameEnd, root, path);
      steps.add(new PathStep(owner, position, key));
      at = key == null ? nameEnd : nameEnd + key.length() + 2;
      if (at == path.length()) {
        return new ResolvedPath(root, List.copyOf(steps));
      }
      if (path.charAt(at) != '.' || !(field.element() instanceof MessageType nested)) {
        throw error(root, path, "nothing can follow " + path.substring(0, at));
      }
      if (key == null && field.shape() != Shape.SCALAR) {
        throw error(root, path, "choose one element, such as " + field.name() + "[0]");
      }
      owner = nested;
      at++;
    }
  }

  static BadInputException error(MessageType root, String path, String reason) {
    return new BadInputException("cannot read " + path + " from " + root + ": " + reason);
  }

  PathStep last() {
    return steps.get(steps.size() - 1);
  }

  /** The message that holds the last field; null if an element on the way there is absent. */
  @Nullable Message holderIn(Message message) {
    Message holder = message;
    for (int i = 0; i < steps.size() - 1; i++) {
      PathStep step = steps.get(i);
      int index = step.indexIn(holder);
      if (index == PathStep.ABSENT) {
        return null;
      }
      holder = ((Value.Messages) step.valueIn(holder)).elements().get(index);
    }
    return holder;
  }

  private static int endOfName(String path, int start) {
    int end = start;
    while (end < path.length() && path.charAt(end) != '.' && path.charAt(end) != '[') {
      end++;
    }
    return end;
  }

  private static int positionOf(MessageType owner, String name, MessageType root, String path) {
    int position = owner.indexOf(name);
    if (position >= 0) {
      return position;
    }
    List<String> known = owner.fields().stream().map(Field::name).toList();
    Optional<String> closest = Spelling.closest(name, known);
    String hint =
        closest.isPresent()
            ? "did you mean " + closest.get() + "?"
            : "it has " + String.join(", ", known);
    throw error(root, path, "no field " + name + " in " + owner + " (" + hint + ")");
  }

  private static @Nullable String key(Field field, int open, MessageType root, String path) {
    if (!path.startsWith("[", open)) {
      return null;
    }
    if (field.shape() == Shape.SCALAR) {
      throw error(root, path, field.name() + " is not an array");
    }
    int close =
        field.element() instanceof MessageType ? path.indexOf(']', open) : path.lastIndexOf(']');
    if (close < open) {
      throw error(root, path, "a ] is missing");
    }
    return path.substring(open + 1, close);
  }
}
