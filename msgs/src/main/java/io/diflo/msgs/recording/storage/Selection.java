package io.diflo.msgs.recording.storage;

import java.util.Set;

/**
 * What to read from a file.
 *
 * @param timesOnly whether the messages' content will go unread, so that it need not be loaded
 */
public record Selection(Set<String> topics, TimeSpan span, boolean timesOnly) {}
