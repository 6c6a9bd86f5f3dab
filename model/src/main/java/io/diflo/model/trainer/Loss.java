package io.diflo.model.trainer;

/** The unweighted terms of Eq. 6 on the batch of one step, counted from 1. */
public record Loss(int step, double flow, double repel, double curve) {}
