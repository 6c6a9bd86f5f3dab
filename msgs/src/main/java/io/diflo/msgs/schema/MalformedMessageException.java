package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;

/** One message does not match its type. The messages around it may be valid. */
public final class MalformedMessageException extends BadInputException {
  private static final long serialVersionUID = 1L;

  public MalformedMessageException(String message) {
    super(message);
  }

  public MalformedMessageException(String message, Throwable cause) {
    super(message, cause);
  }
}
