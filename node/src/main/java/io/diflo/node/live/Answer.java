package io.diflo.node.live;

import io.diflo.node.supervisor.OperatorRequest;
import java.util.Optional;

/**
 * What came of an operator's request.
 *
 * @param refusal why it was refused; empty if it was granted
 */
record Answer(OperatorRequest request, Optional<String> refusal) {}
