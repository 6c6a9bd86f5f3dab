"""Times diflo on large recordings. Needs a Python that has `rosbags`, and room in SCRATCH.

  measure.py extract SCRATCH [MESSAGES]  six channels of an Imu from each container: diflo and rosbags
  measure.py scale SCRATCH [GIGABYTES]   train and replay under a 512 MB heap, on a bag that is mostly
                                         images and on one a tenth as long
  measure.py train SCRATCH [HOURS]       all of training but its steps, on a long and on a wide input

Each time is that of a whole process, start-up included. It times this checkout's diflo, or
else the one that DIFLO and DIFLO_CLASSPATH name.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy
import rosbags_peer
from rosbags.typesys import Stores, get_typestore

ROOT = Path(__file__).resolve().parents[2]
DIFLO = os.environ.get("DIFLO", ROOT / "diflo")
CONTAINERS = os.environ.get("CONTAINERS", "mcap mcap_zstd sqlite ros1.bag ros1_lz4.bag ros1_bz2.bag")
REPEATS = int(os.environ.get("REPEATS", "3"))
IMU, IMAGE = "sensor_msgs/msg/Imu", "sensor_msgs/msg/Image"
FIELDS = [f"{vector}.{axis}" for vector in ("angular_velocity", "linear_acceleration") for axis in "xyz"]
START_NANOS = 1_700_000_000 * 10**9


def timed(*command, out=os.devnull, heap=None):
    """The wall seconds, CPU seconds and peak resident megabytes of a command, which must succeed."""
    env = dict(os.environ, DIFLO_JAVA_OPTS=f"-Xmx{heap}") if heap else None
    with open(out, "w") as stdout:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=stdout, env=env)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def medians(runs):
    return [statistics.median(column) for column in zip(*runs)]


def blank(store, name):
    """A message of zeros and empty strings."""
    kinds = rosbags_peer.Nodetype

    def zero(node, detail):
        if node == kinds.NAME:
            return blank(store, detail)
        if node == kinds.BASE:
            return "" if detail[0] == "string" else 0
        return numpy.zeros(detail[1], detail[0][1][0])

    return store.types[name](**{field: zero(*kind) for field, kind in store.fielddefs[name][1]})


def write_imu(scratch, container, count):
    ros1 = container in rosbags_peer.ROS1_CONTAINERS
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_HUMBLE)
    serialize = store.serialize_ros1 if ros1 else store.serialize_cdr
    imu = blank(store, IMU)
    imu.header.frame_id = "imu_link"
    turn, push = imu.angular_velocity, imu.linear_acceleration
    with rosbags_peer.writer(scratch, container) as bag:
        connection = bag.add_connection("/imu", IMU, typestore=store)
        for i, noise in enumerate(numpy.random.default_rng(1).normal(size=(count, 6)).tolist()):
            nanos = START_NANOS + i * 5_000_000
            imu.header.stamp.sec, imu.header.stamp.nanosec = divmod(nanos, 10**9)
            turn.x, turn.y, turn.z, push.x, push.y, push.z = noise
            bag.write(connection, nanos, serialize(imu, IMU))
    return scratch / container


def extract(scratch, count=1_000_000):
    print("| Container | diflo wall, CPU (s) | rosbags wall, CPU (s) | Ratio by wall, CPU |")
    timed(DIFLO, "--version")  # This builds it.
    classpath = os.environ.get("DIFLO_CLASSPATH") or (ROOT / "cli/target/launcher/classpath").read_text()
    java = ["java", "-XX:+UseSerialGC", "-Xms96m", "-Xmn48m", "-cp", classpath]
    outputs = scratch / "ours", scratch / "theirs"
    for container in CONTAINERS.split():
        task = [write_imu(scratch, container, int(count)), "/imu", *FIELDS]
        ours, theirs = [], []
        for _ in range(REPEATS):
            ours.append(timed(*java, "io.diflo.bench.recordings.Extraction", *task, out=outputs[0]))
            theirs.append(timed(sys.executable, rosbags_peer.__file__, "extract", *task, out=outputs[1]))
        if not numpy.allclose(*(json.loads(sums.read_text()) for sums in outputs), rtol=1e-9):
            sys.exit(f"diflo and rosbags disagree on {container}")
        (wall, cpu, _), (peer_wall, peer_cpu, _) = medians(ours), medians(theirs)
        print(
            f"| {container} | {wall:.2f}, {cpu:.2f} | {peer_wall:.2f}, {peer_cpu:.2f} "
            f"| {peer_wall / wall:.1f}, {peer_cpu / cpu:.1f} |",
            flush=True,
        )


def write_camera_bag(folder, seconds):
    """The simulated rover with 10 MB of noise a second, in 640 × 480 frames that share its chunks."""
    timed(DIFLO, "sim", "rover", "--seconds", seconds, "--out", folder / "rover")
    store = get_typestore(Stores.ROS2_HUMBLE)
    image = blank(store, IMAGE)
    image.data = numpy.random.default_rng(1).integers(256, size=640 * 480 * 3, dtype=numpy.uint8)
    frame = store.serialize_cdr(image, IMAGE)
    with rosbags_peer.reader(folder / "rover") as rover, rosbags_peer.writer(folder, "mcap") as bag:
        camera = bag.add_connection("/camera", IMAGE, typestore=store)
        copies = {c.id: bag.add_connection(c.topic, c.msgtype, typestore=store) for c in rover.connections}
        next_frame = rover.start_time
        for connection, nanos, data in rover.messages():
            bag.write(copies[connection.id], nanos, data)
            if nanos >= next_frame:
                bag.write(camera, nanos, frame)
                next_frame += len(frame) * 100
    return folder / "mcap"


def scale(scratch, gigabytes=5):
    print("| Bag | Command | Wall (s) | CPU (s) | Peak resident (MB) |")
    for size in (gigabytes / 10, gigabytes):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        bag, model = write_camera_bag(folder, 100 * size), folder / "model"
        written = sum(file.stat().st_size for file in bag.iterdir()) / 1e9
        for command in (("info", bag), ("train", "--steps=200", "--out", model, bag), ("replay", model, bag)):
            wall, cpu, megabytes = timed(DIFLO, *command, heap="512m")
            print(f"| {written:.2f} GB | {command[0]} | {wall:.1f} | {cpu:.1f} | {megabytes:.0f} |", flush=True)
        shutil.rmtree(folder)


def write_wide_table(path, channels=128, seconds=60):
    """Noisy mixtures of 16 oscillations, at 100 Hz."""
    rng = numpy.random.default_rng(1)
    times = numpy.arange(100 * seconds) / 100
    motions = numpy.sin(2 * numpy.pi * times[:, None] * rng.uniform(0.1, 1.2, 16) + rng.uniform(0, 6, 16))
    values = numpy.tanh(motions @ rng.normal(size=(16, channels)) / 4)
    values += 0.02 * rng.normal(size=values.shape)
    header = ",".join(["time", *(f"c{i}" for i in range(channels))])
    numpy.savetxt(path, numpy.c_[times, values], fmt="%.5f", delimiter=",", header=header, comments="")
    return path


def until_first_step(*command, heap):
    """The CPU seconds and peak resident megabytes of a training, which is killed at its first step."""
    env = dict(os.environ, DIFLO_JAVA_OPTS=f"-Xmx{heap}")
    with subprocess.Popen([str(word) for word in command], stderr=subprocess.PIPE, env=env) as process:
        if not any(b"Step " in line for line in process.stderr):
            sys.exit(f"failed: {command}")
        process.kill()
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def train(scratch, hours=10):
    print("| Input | Heap | To the first step: CPU (s), peak resident (MiB) | In all |")
    bags = [scratch / f"rover_{seed}.mcap" for seed in range(1, int(hours) + 1)]
    for seed, bag in enumerate(bags, 1):
        timed(DIFLO, "sim", "rover", "--seconds=3600", "--seed", seed, "--out", bag)
    tasks = [
        (f"{len(bags)} h of the rover", bags, "480m"),
        ("60 s of 128 channels", [write_wide_table(scratch / "wide.csv")], "360m"),
    ]
    for name, recordings, heap in tasks:
        command = ("train", "--steps=20", "--force", "--out", scratch / "model", *recordings)
        _, cpu, mebibytes = timed(DIFLO, *command, heap=heap)
        early_cpu, early_mebibytes = until_first_step(DIFLO, *command, heap=heap)
        print(f"| {name} | {heap} | {early_cpu:.1f}, {early_mebibytes:.0f} | {cpu:.0f}, {mebibytes:.0f} |", flush=True)


if __name__ == "__main__":
    COMMANDS = {"extract": extract, "scale": scale, "train": train}
    if len(sys.argv) < 3 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(dir=sys.argv[2]) as temporary:
        COMMANDS[sys.argv[1]](Path(temporary), *map(float, sys.argv[3:]))
