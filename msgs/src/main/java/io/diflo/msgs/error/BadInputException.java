package io.diflo.msgs.error;

/**
 * An error in the user's input or environment, and not in diflo. The message is one line that names
 * the cause, and is shown without a stack trace.
 */
public class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
