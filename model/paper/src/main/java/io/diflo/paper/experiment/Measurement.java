package io.diflo.paper.experiment;

/** The value of one metric, for one trained field. */
public record Measurement(String metric, double value) {}
