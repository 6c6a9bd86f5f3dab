package io.diflo.node.rcljava;

import io.diflo.node.ros.DeclaredParameter;
import java.util.Collections;
import java.util.List;
import org.ros2.rcljava.node.Node;
import org.ros2.rcljava.parameters.ParameterType;
import org.ros2.rcljava.parameters.ParameterVariant;
import rcl_interfaces.msg.ParameterDescriptor;
import rcl_interfaces.msg.SetParametersResult;
import rcl_interfaces.srv.DescribeParameters_Request;
import rcl_interfaces.srv.DescribeParameters_Response;
import rcl_interfaces.srv.GetParameterTypes_Request;
import rcl_interfaces.srv.GetParameterTypes_Response;
import rcl_interfaces.srv.GetParameters_Request;
import rcl_interfaces.srv.GetParameters_Response;
import rcl_interfaces.srv.ListParameters_Request;
import rcl_interfaces.srv.ListParameters_Response;
import rcl_interfaces.srv.SetParametersAtomically_Request;
import rcl_interfaces.srv.SetParametersAtomically_Response;
import rcl_interfaces.srv.SetParameters_Request;
import rcl_interfaces.srv.SetParameters_Response;

/**
 * The answers of a node's parameter services. rcljava's own would change a read-only parameter, and
 * leave a request to delete one without a reply.
 */
final class ReadOnlyParameters {
  private final Node node;

  /** Declares the parameters on {@code node}. */
  ReadOnlyParameters(Node node, List<DeclaredParameter> parameters) {
    this.node = node;
    for (DeclaredParameter parameter : parameters) {
      ParameterVariant value = variant(parameter);
      node.declareParameter(
          value,
          new ParameterDescriptor()
              .setName(parameter.name())
              .setType(value.getType().getValue())
              .setDescription(parameter.description())
              .setReadOnly(true));
    }
  }

  private static ParameterVariant variant(DeclaredParameter parameter) {
    if (parameter instanceof DeclaredParameter.Flag flag) {
      return new ParameterVariant(flag.name(), flag.value());
    }
    if (parameter instanceof DeclaredParameter.Real real) {
      return new ParameterVariant(real.name(), real.value());
    }
    if (parameter instanceof DeclaredParameter.Word word) {
      return new ParameterVariant(word.name(), word.value());
    }
    var words = (DeclaredParameter.Words) parameter;
    return new ParameterVariant(words.name(), words.value().toArray(String[]::new));
  }

  void list(ListParameters_Request request, ListParameters_Response response) {
    response.setResult(node.listParameters(request.getPrefixes(), request.getDepth()));
  }

  void get(GetParameters_Request request, GetParameters_Response response) {
    List<ParameterVariant> values = node.getParameters(request.getNames());
    response.setValues(values.stream().map(ParameterVariant::getParameterValue).toList());
  }

  void getTypes(GetParameterTypes_Request request, GetParameterTypes_Response response) {
    List<ParameterType> types = node.getParameterTypes(request.getNames());
    response.setTypes(types.stream().map(ParameterType::getValue).toList());
  }

  void describe(DescribeParameters_Request request, DescribeParameters_Response response) {
    response.setDescriptors(node.describeParameters(request.getNames()));
  }

  void set(SetParameters_Request request, SetParameters_Response response) {
    response.setResults(Collections.nCopies(request.getParameters().size(), refusal()));
  }

  void setAtomically(
      SetParametersAtomically_Request request, SetParametersAtomically_Response response) {
    response.setResult(refusal());
  }

  private static SetParametersResult refusal() {
    return new SetParametersResult()
        .setSuccessful(false)
        .setReason("diflo's parameters are read-only: restart it to change one");
  }
}
