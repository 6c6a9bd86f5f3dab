// Every type that diflo publishes, written from its definition and decoded to JSON with Fast CDR.
#pragma once

#include <cmath>
#include <functional>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include <fastcdr/Cdr.h>

namespace decode {

using eprosima::fastcdr::Cdr;

// Reads one value, and returns it as JSON.
using Type = std::function<std::string(Cdr&)>;

// Every number, a bool included, is printed as a double with all its digits.
template <typename T>
std::string number(Cdr& cdr) {
  T value;
  cdr >> value;
  const double real = value;
  if (std::isnan(real)) return "NaN";
  if (std::isinf(real)) return real > 0 ? "Infinity" : "-Infinity";
  std::ostringstream out;
  out << std::scientific << std::setprecision(17) << real;
  return out.str();
}

inline std::string text(Cdr& cdr) {
  std::string value;
  cdr >> value;
  std::ostringstream out;
  out << std::quoted(value);
  return out.str();
}

inline Type array(Type element, uint32_t length) {
  return [=](Cdr& cdr) {
    std::string out = "[";
    for (uint32_t i = 0; i < length; i++) out += (i ? "," : "") + element(cdr);
    return out + "]";
  };
}

inline Type sequence(Type element) {
  return [=](Cdr& cdr) {
    uint32_t length;
    cdr >> length;
    return array(element, length)(cdr);
  };
}

inline Type message(std::initializer_list<std::pair<std::string, Type>> list) {
  return [fields = std::vector(list)](Cdr& cdr) {
    std::string out;
    for (const auto& [name, type] : fields) out += ",\"" + name + "\":" + type(cdr);
    return "{" + out.substr(1) + "}";
  };
}

const Type flag = number<bool>;
const Type real = number<double>;
const Type time = message({{"sec", number<int32_t>}, {"nanosec", number<uint32_t>}});
const Type header = message({{"stamp", time}, {"frame_id", text}});
const Type boolean = message({{"data", flag}});
const Type float64 = message({{"data", real}});

const Type xyz = message({{"x", real}, {"y", real}, {"z", real}});
const Type quaternion = message({{"x", real}, {"y", real}, {"z", real}, {"w", real}});
const Type pose = message({{"position", xyz}, {"orientation", quaternion}});
const Type pose_stamped = message({{"header", header}, {"pose", pose}});
const Type path = message({{"header", header}, {"poses", sequence(pose_stamped)}});
const Type twist = message({{"linear", xyz}, {"angular", xyz}});
const Type twist_stamped = message({{"header", header}, {"twist", twist}});

const Type trajectory_point = message({
    {"positions", sequence(real)},
    {"velocities", sequence(real)},
    {"accelerations", sequence(real)},
    {"effort", sequence(real)},
    {"time_from_start", time},
});
const Type trajectory = message({
    {"header", header},
    {"joint_names", sequence(text)},
    {"points", sequence(trajectory_point)},
});

const Type diagnostic_status = message({
    {"level", number<uint8_t>},
    {"name", text},
    {"message", text},
    {"hardware_id", text},
    {"values", sequence(message({{"key", text}, {"value", text}}))},
});
const Type diagnostics = message({{"header", header}, {"status", sequence(diagnostic_status)}});

const Type status = message({
    {"header", header},
    {"stop", flag},
    {"reason", text},
    {"detail", text},
    {"latched", flag},
    {"blame", sequence(text)},
    {"refused_reset", text},
    {"s_dot", real},
    {"s_dot_threshold", real},
    {"p_value", real},
    {"risk", real},
    {"model_id", text},
    {"override_left", real},
    {"refused_override", text},
});
const Type count = number<uint64_t>;
const Type summary = message({
    {"shadow", flag},
    {"verdict", status},
    {"caution", flag},
    {"clear_seconds", real},
    {"latched_stops", count},
    {"passing_stops", count},
    {"cautions", count},
    {"last_bag", text},
    {"resets", count},
    {"refused_reset", text},
    {"overrides", count},
    {"refused_override", text},
});
const Type prediction = message({
    {"header", header},
    {"trusted", flag},
    {"s_dot", real},
    {"channels", sequence(text)},
    {"time_from_start", sequence(real)},
    {"values", sequence(real)},
});
const Type bands = message({
    {"header", header},
    {"trusted", flag},
    {"channels", sequence(text)},
    {"time_from_start", sequence(real)},
    {"coverage", real},
    {"values", sequence(real)},
    {"low", sequence(real)},
    {"high", sequence(real)},
});
const Type samples = message({
    {"header", header},
    {"trusted", flag},
    {"channels", sequence(text)},
    {"time_from_start", sequence(real)},
    {"count", number<uint32_t>},
    {"values", sequence(real)},
});

const Type single = number<float>;
const Type bytes = sequence(number<uint8_t>);
const Type color = message({{"r", single}, {"g", single}, {"b", single}, {"a", single}});
const Type marker = message({
    {"header", header},
    {"ns", text},
    {"id", number<int32_t>},
    {"type", number<int32_t>},
    {"action", number<int32_t>},
    {"pose", pose},
    {"scale", xyz},
    {"color", color},
    {"lifetime", time},
    {"frame_locked", flag},
    {"points", sequence(xyz)},
    {"colors", sequence(color)},
    {"texture_resource", text},
    {"texture", message({{"header", header}, {"format", text}, {"data", bytes}})},
    {"uv_coordinates", sequence(message({{"u", single}, {"v", single}}))},
    {"text", text},
    {"mesh_resource", text},
    {"mesh_file", message({{"filename", text}, {"data", bytes}})},
    {"mesh_use_embedded_materials", flag},
});
const Type markers = message({{"markers", sequence(marker)}});

inline Type participant(uint32_t gid_bytes) {
  const Type gid = message({{"data", array(number<uint8_t>, gid_bytes)}});
  const Type node = message({
      {"node_namespace", text},
      {"node_name", text},
      {"reader_gid_seq", sequence(gid)},
      {"writer_gid_seq", sequence(gid)},
  });
  return message({{"gid", gid}, {"node_entities_info_seq", sequence(node)}});
}

// Throws, which ends the peer, unless the bytes are one whole message and its padding.
inline std::string json(std::vector<char>& bytes, const Type& type) {
  eprosima::fastcdr::FastBuffer buffer(bytes.data(), bytes.size());
  Cdr cdr(buffer, Cdr::DEFAULT_ENDIAN, Cdr::DDS_CDR);
  cdr.read_encapsulation();
  std::string out = type(cdr);
  if (bytes.size() - cdr.getSerializedDataLength() > 3) {
    throw std::runtime_error("bytes are left over after " + out);
  }
  return out;
}

}  // namespace decode
