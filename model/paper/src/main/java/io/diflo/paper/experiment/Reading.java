package io.diflo.paper.experiment;

/** One number that was measured of one trained field. */
public record Reading(String metric, double value) {}
