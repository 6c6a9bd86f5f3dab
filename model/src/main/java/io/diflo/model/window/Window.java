package io.diflo.model.window;

import io.diflo.model.signal.Tick;

/** The condition c at one sample, laid out as {@link WindowSpec} describes. */
@SuppressWarnings("ArrayRecordComponent")
public record Window(Tick.Sample sample, float[] condition) {}
