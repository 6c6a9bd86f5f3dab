// A ROS 2 peer on Fast DDS that shares no code and no type definition with diflo.
//
//   peer DOMAIN GID_BYTES Twist|TwistStamped
//
// It publishes each line of standard input as a message (see encode.hpp), and prints each message
// from diflo as a line of JSON. A line that ends in "truncated" is sent without its second half.
// It uses 127.0.0.1 alone, without multicast, and ends with its input.

#include <cstring>
#include <iostream>
#include <map>
#include <mutex>
#include <sstream>

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastrtps/utils/IPLocator.h>

#include "decode.hpp"
#include "encode.hpp"

using namespace eprosima::fastdds::dds;
namespace rtps = eprosima::fastrtps::rtps;
using Bytes = std::vector<char>;

// Hands the payload over as it is, so that encode.hpp and decode.hpp do all of the CDR.
class Payload : public TopicDataType {
 public:
  explicit Payload(const std::string& name) {
    setName(name.c_str());
    m_typeSize = 1024;
    m_isGetKeyDefined = false;
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }
  bool serialize(void* data, rtps::SerializedPayload_t* payload) override {
    const Bytes& bytes = *static_cast<Bytes*>(data);
    std::memcpy(payload->data, bytes.data(), bytes.size());
    payload->length = bytes.size();
    return true;
  }
  bool deserialize(rtps::SerializedPayload_t* payload, void* data) override {
    static_cast<Bytes*>(data)->assign(payload->data, payload->data + payload->length);
    return true;
  }
  std::function<uint32_t()> getSerializedSizeProvider(void* data) override {
    return [data] { return static_cast<Bytes*>(data)->size(); };
  }
  void* createData() override { return new Bytes; }
  void deleteData(void* data) override { delete static_cast<Bytes*>(data); }
  bool getKey(void*, rtps::InstanceHandle_t*, bool) override { return false; }
};

class Printer : public DataReaderListener {
 public:
  explicit Printer(decode::Type type) : type_(std::move(type)) {}

  void on_data_available(DataReader* reader) override {
    static std::mutex output;
    Bytes bytes;
    SampleInfo info;
    while (reader->take_next_sample(&bytes, &info) == ReturnCode_t::RETCODE_OK) {
      if (!info.valid_data) continue;
      std::lock_guard<std::mutex> lock(output);
      std::cout << R"({"topic":")" << reader->get_topicdescription()->get_name() << R"(","writer":[)";
      for (int i = 0; i < 16; i++) {
        std::cout << (i ? "," : "") << int{info.publication_handle.value[i]};
      }
      std::cout << R"(],"message":)" << decode::json(bytes, type_) << "}" << std::endl;
    }
  }

 private:
  decode::Type type_;
};

class Peer {
 public:
  explicit Peer(int domain) {
    auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
    udp->interfaceWhiteList = {"127.0.0.1"};
    udp->maxInitialPeersRange = 10;
    rtps::Locator_t loopback;
    rtps::IPLocator::setIPv4(loopback, "127.0.0.1");

    DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    qos.transport().user_transports = {udp};
    // Naming a unicast locator is what turns multicast discovery off.
    qos.wire_protocol().builtin.metatrafficUnicastLocatorList.push_back(loopback);
    qos.wire_protocol().builtin.initialPeersList.push_back(loopback);
    participant_ = need(DomainParticipantFactory::get_instance()->create_participant(domain, qos));
    publisher_ = need(participant_->create_publisher(PUBLISHER_QOS_DEFAULT));
    subscriber_ = need(participant_->create_subscriber(SUBSCRIBER_QOS_DEFAULT));
  }

  ~Peer() {
    participant_->delete_contained_entities();
    DomainParticipantFactory::get_instance()->delete_participant(participant_);
  }

  // Reliable, like a ROS 2 subscription by default.
  void print(const std::string& name, const std::string& type, decode::Type decoder,
             DurabilityQosPolicyKind durability = VOLATILE_DURABILITY_QOS) {
    auto qos = common<DataReaderQos>(RELIABLE_RELIABILITY_QOS);
    qos.durability().kind = durability;
    printers_.push_back(std::make_unique<Printer>(std::move(decoder)));
    need(subscriber_->create_datareader(topic(name, type), qos, printers_.back().get()));
  }

  void advertise(const std::string& name, const std::string& type, encode::Type encoder,
                 ReliabilityQosPolicyKind reliability) {
    auto qos = common<DataWriterQos>(reliability);
    qos.durability().kind = VOLATILE_DURABILITY_QOS;
    writers_[name] = {need(publisher_->create_datawriter(topic("rt" + name, type), qos)), encoder};
  }

  void publish(const std::string& line) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    auto [writer, encoder] = writers_.at(name);
    Bytes bytes = encode::cdr(words, encoder);
    if (std::string last; words >> last && last == "truncated") bytes.resize(bytes.size() / 2);
    writer->write(&bytes);
  }

 private:
  template <typename Entity>
  static Entity* need(Entity* entity) {
    if (!entity) throw std::runtime_error("Fast DDS refused to create an entity");
    return entity;
  }

  template <typename Qos>
  static Qos common(ReliabilityQosPolicyKind reliability) {
    Qos qos;
    qos.reliability().kind = reliability;
    qos.history().depth = 10;
    qos.data_sharing().off();
    qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
    return qos;
  }

  // The type is written pkg/T.
  Topic* topic(const std::string& name, std::string type) {
    type = type.replace(type.find('/'), 1, "::msg::dds_::") + "_";
    if (participant_->find_type(type).empty()) {
      TypeSupport(new Payload(type)).register_type(participant_);
    }
    return need(participant_->create_topic(name, type, TOPIC_QOS_DEFAULT));
  }

  DomainParticipant* participant_;
  Publisher* publisher_;
  Subscriber* subscriber_;
  std::vector<std::unique_ptr<Printer>> printers_;
  std::map<std::string, std::pair<DataWriter*, encode::Type>> writers_;
};

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: peer DOMAIN GID_BYTES Twist|TwistStamped\n";
    return 2;
  }
  const bool stamped = std::string(argv[3]) == "TwistStamped";
  const std::string command = std::string("geometry_msgs/") + argv[3];
  const auto latched = TRANSIENT_LOCAL_DURABILITY_QOS;
  Peer peer(std::stoi(argv[1]));

  peer.print("rt/diflo/safety_stop", "std_msgs/Bool", decode::boolean, latched);
  peer.print("rt/diflo/status", "diflo_msgs/Status", decode::status, latched);
  peer.print("rt/diflo/caution", "std_msgs/Bool", decode::boolean, latched);
  peer.print("rt/diflo/summary", "diflo_msgs/Summary", decode::summary);
  peer.print("rt/diflo/s_dot", "std_msgs/Float64", decode::float64);
  peer.print("rt/diflo/risk", "std_msgs/Float64", decode::float64);
  peer.print("rt/diflo/prediction", "diflo_msgs/Prediction", decode::prediction);
  peer.print("rt/diflo/joint_trajectory", "trajectory_msgs/JointTrajectory", decode::trajectory);
  peer.print("rt/diflo/path", "nav_msgs/Path", decode::path);
  peer.print("rt/diflo/bands", "diflo_msgs/Bands", decode::bands);
  peer.print("rt/diflo/samples", "diflo_msgs/Samples", decode::samples);
  peer.print("rt/diflo/sampled_paths", "visualization_msgs/MarkerArray", decode::markers);
  peer.print("rt/diagnostics", "diagnostic_msgs/DiagnosticArray", decode::diagnostics);
  peer.print("rt/cmd_vel", command, stamped ? decode::twist_stamped : decode::twist);
  peer.print("ros_discovery_info", "rmw_dds_common/ParticipantEntitiesInfo",
             decode::participant(std::stoi(argv[2])), latched);

  const auto reliable = RELIABLE_RELIABILITY_QOS;
  peer.advertise("/joint_states", "sensor_msgs/JointState", encode::joint_state, reliable);
  peer.advertise("/odom", "nav_msgs/Odometry", encode::odometry, reliable);
  peer.advertise("/imu", "sensor_msgs/Imu", encode::imu, BEST_EFFORT_RELIABILITY_QOS);
  peer.advertise("/cmd_vel_in", command, stamped ? encode::twist_stamped : encode::twist, reliable);
  peer.advertise("/diflo/reset", "std_msgs/Empty", encode::empty, reliable);

  for (std::string line; std::getline(std::cin, line);) peer.publish(line);
}
