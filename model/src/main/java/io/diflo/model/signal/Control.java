package io.diflo.model.signal;

import java.util.Optional;

/**
 * An input that is set and not measured: a command, a flag or a mode. It may step, or rest, at any
 * time. So it explains what the other channels do, and is neither predicted nor filtered.
 *
 * @param mode present if the channel stands for one value of a mode
 */
public record Control(Silence silence, Optional<Mode> mode) {}
