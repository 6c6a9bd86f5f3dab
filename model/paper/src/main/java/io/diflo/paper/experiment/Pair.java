package io.diflo.paper.experiment;

/** A condition, and a target that may follow it. */
@SuppressWarnings("ArrayRecordComponent")
public record Pair(float[] condition, float[] target) {}
