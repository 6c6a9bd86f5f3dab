package io.diflo.node.ros;

/**
 * Something that a reader received.
 *
 * @param writer tells the writers apart
 * @param publishedNanos the wall clock of the writer's machine as it published
 */
public record Sample<T>(T content, long writer, long publishedNanos) {}
