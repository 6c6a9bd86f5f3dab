package io.diflo.msgs.error;

/**
 * Something the user gave us, or their machine lacks, stands in the way. The message is one line
 * that names the cause, and is shown without a stack trace.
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
