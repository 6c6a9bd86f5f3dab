package io.diflo.model.signal;

/** Where one channel's values come from in a given recording, or on the live robot. */
public record Feed(String channel, InputTopic topic, Probe field, long timeoutNanos) {}
