"""diflo's model call and training step in PyTorch, as fast as PyTorch is known to run them.

`diflo bench speed` runs this as `python pytorch_peer.py JOB.json`. The job holds the weights and
the data that diflo has just been timed on. Each figure goes to standard output as a line of JSON.
"""

import ctypes
import gc
import json
import math
import os
import sys
import time
import warnings
from pathlib import Path

import torch
import torch.nn.functional as F

SIGMA = 1 / 3
HARMONICS = math.pi * torch.arange(1.0, 5.0)

# The largest difference from diflo's outputs, as a share of the largest output.
TOLERANCE = 1e-3


def report(method, metric, value):
    print(json.dumps({"method": method, "metric": metric, "value": float(value)}), flush=True)


def constants(job):
    """The constants of diflo's graph under their names, with each matrix in its shape."""
    flat = {name: torch.tensor(values) for name, values in job["constants"].items()}
    width, features = job["mlp"]["width"], len(flat["encode/origin"])
    rows = {"encode/matrix": features, "decode/matrix": features, "condition_weights": features}
    rows |= {"state": len(flat["state"]) // width, "time": 1 + 2 * len(HARMONICS)}
    rows |= {f"layer{i + 1}_weights": width for i in range(job["mlp"]["layers"])}
    return {name: v.view(rows[name], -1) if name in rows else v for name, v in flat.items()}


def affine(w, name, rows):
    return torch.addmm(w[f"{name}/offset"], rows - w[f"{name}/origin"], w[f"{name}/matrix"])


def time_features(t):
    return torch.cat([t, (t * HARMONICS).sin(), (t * HARMONICS).cos()], 1)


def base_gain(t):
    """The field from N(0, I) to N(0, SIGMA² I) is x times this."""
    return (t * SIGMA**2 - (1 - t)) / (t * t * SIGMA**2 + (1 - t) ** 2)


def keep(module, tensors):
    for name, value in tensors.items():
        setattr(module, name, torch.nn.Parameter(value.contiguous(), requires_grad=False))


def scope(w, prefix):
    """The constants under a prefix. A layer's weights get their shape from its bias."""
    found = {name[len(prefix) :]: v for name, v in w.items() if name.startswith(prefix)}
    for name, value in found.items():
        if name.endswith("_weights"):
            found[name] = value.view(-1, len(found[name.replace("_weights", "_bias")]))
    return found


class Solve(torch.nn.Module):
    """Euler steps from zero, with S_DOT. All that does not depend on the window is folded.

    The state is kept less its drift, the part that the last bias alone adds. A step is then one
    product for each layer and one for the state, and the activations.
    """

    def __init__(self, job):
        super().__init__()
        w, steps, layers = constants(job), job["solver_steps"], job["mlp"]["layers"]
        t = torch.arange(steps)[:, None] / steps
        self.decays = (1 + base_gain(t) / steps).flatten().tolist()
        drift = [torch.zeros(len(w["state"]))]
        for decay in self.decays:
            drift.append(decay * drift[-1] + w[f"layer{layers}_bias"] / steps)
        drift = torch.stack(drift)
        zero = affine(w, "encode", torch.zeros(1, len(w["encode/origin"])))
        first = zero @ w["condition_weights"] + w["condition_bias"]
        off_line = torch.eye(steps)[:-1]
        off_line[:, -1] = -t[1:, 0]
        folded = {
            "condition": w["encode/matrix"] @ w["condition_weights"],
            "times": (first + time_features(t) @ w["time"] + drift[:-1] @ w["state"])[:, None],
            "state": w["state"],
            "last": w[f"layer{layers}_weights"] / steps,
            "drift": drift[1:, None],
            "off_line": off_line / len(w["state"]),
            "linear": w["encode/matrix"] @ w["decode/matrix"],
            "linear_bias": affine(w, "decode", zero)[0],
            "scale": w["decode/scale"],
        }
        keep(self, folded)
        hidden = [w[f"layer{i}_{part}"] for i in range(1, layers) for part in ("weights", "bias")]
        self.hidden = torch.nn.ParameterList(hidden).requires_grad_(False)

    def forward(self, windows):
        hidden = list(self.hidden)
        path = []
        for decay, h in zip(self.decays, (windows @ self.condition + self.times).unbind()):
            h = F.silu(product(h, path[-1], self.state) if path else h)
            for weights, bias in zip(hidden[::2], hidden[1::2]):
                h = F.silu(torch.addmm(bias, h, weights))
            path.append(product(path[-1], h, self.last, decay) if path else h @ self.last)
        states = torch.stack(path) + self.drift
        distances = (self.off_line @ states.flatten(1)).view(len(path) - 1, len(windows), -1)
        residual = states[-1, :, : len(self.scale)].clamp(-1, 1)
        linear = torch.addmm(self.linear_bias, windows, self.linear)
        return torch.addcmul(linear, residual, self.scale), distances.abs().sum((0, 2))


class Prediction(torch.nn.Module):
    """The autoregressions and the robust network, stacked with the flow's prediction."""

    def __init__(self, w):
        super().__init__()
        features = len(w["gain"])
        own, joint = w["own"].view(features, -1), w["matrix"].view(features, -1)
        shares = [w[f"weight{k}"] * w["units"] for k in range(4)]
        folded = {
            "differences": w["subtraction"].view(features, -1) * w["gain"],
            "differences_bias": -w["mean"] * w["gain"],
            "linear": torch.cat([own, joint], 1),
            "linear_bias": torch.cat([0 * w["offset"], w["offset"] - w["origin"] @ joint]),
            "heads": torch.cat([w["gain_weights"], w["shift_weights"]], 1),
            "heads_bias": torch.cat([w["gain_bias"], w["shift_bias"]]),
            "robust_share": shares[0],
            "flow_share": w["weight1"],
            "own_share": shares[2] + shares[3],
            "correction_share": shares[3],
            "dead_band": w["dead_band"] / w["units"] ** 2,
        }
        keep(self, folded | {k: v for k, v in w.items() if k.startswith(("input_", "hidden_"))})

    def forward(self, windows, flow):
        d = torch.addmm(self.differences_bias, windows, self.differences)
        own, correction = torch.addmm(self.linear_bias, d, self.linear).chunk(2, 1)
        h = F.silu(torch.addmm(self.input_bias, d.clamp(-5, 5), self.input_weights))
        h = F.silu(torch.addmm(self.hidden_bias, h, self.hidden_weights))
        gain, shift = torch.addmm(self.heads_bias, h, self.heads).chunk(2, 1)
        robust = torch.addcmul(own + shift, own, gain.tanh())
        total = torch.addcmul(robust * self.robust_share, flow, self.flow_share)
        total = torch.addcmul(total, own, self.own_share)
        total = torch.addcmul(total, correction.clamp(-3, 3), self.correction_share)
        return total * robust.square() / torch.addcmul(self.dead_band, robust, robust)


class Residuals(torch.nn.Module):
    """The five residuals of each channel and their deviations, as diflo's ResidualNetwork."""

    def __init__(self, w, floor):
        super().__init__()
        self.floor, self.channels = floor, len(w["units"]) // 5
        width = len(w["relation_hidden_bias"])
        shapes = {
            "matrix": (-1, 2 * self.channels),
            "relation_input": (self.channels, -1, width),
            "relation_bias": (self.channels, 1, width),
            "relation_output": (self.channels, width, 2),
            "relation_output_bias": (self.channels, 1, 2),
        }
        keep(self, {name: v.view(shapes.get(name, v.shape)) for name, v in w.items()})

    def forward(self, rows):
        lagged, roughness = ((rows - self.mean) / self.deviation).tensor_split([-self.channels], 1)
        forecast, relation = (lagged @ self.matrix).chunk(2, 1)
        inputs = lagged.clamp(-5, 5).unflatten(1, (-1, self.channels))
        shares = torch.bmm(inputs.permute(2, 0, 1), self.relation_input)
        h = F.silu(shares.sum(0) - shares + self.relation_bias).flatten(0, 1)
        h = F.silu(torch.addmm(self.relation_hidden_bias, h, self.relation_hidden_weights))
        h = h.unflatten(0, (self.channels, -1))
        shift, spread = torch.baddbmm(self.relation_output_bias, h, self.relation_output).permute(2, 1, 0)
        h = inputs.mean(1)
        h = F.silu(torch.addmm(self.roughness_input_bias, h, self.roughness_input_weights))
        h = F.silu(torch.addmm(self.roughness_hidden_bias, h, self.roughness_hidden_weights))
        h = torch.addmm(self.roughness_output_bias, h, self.roughness_output_weights)
        usual, rough_spread = h.chunk(2, 1)
        spread, rough_spread = ((1.5 * (s / 1.5).tanh()).exp() for s in (spread, rough_spread))
        level = lagged[:, : self.channels]
        ones = torch.ones_like(level)
        spread = (spread.square() + self.floor**2).sqrt()
        deviations = torch.cat([ones, spread, ones, ones, rough_spread], 1)
        errors = torch.cat([forecast, relation - shift, level, roughness, roughness - usual], 1)
        return errors / deviations, deviations * self.units


class ModelCall(torch.nn.Module):
    """All that a tick asks of the model: the prediction, S_DOT and the residuals."""

    def __init__(self, job):
        super().__init__()
        w = constants(job)
        self.features = len(w["encode/origin"])
        self.solve = Solve(job)
        self.prediction = Prediction(scope(w, "predict/"))
        self.residuals = Residuals(scope(w, "residual/"), job["relation_floor"])

    def forward(self, conditions):
        windows, rest = conditions.tensor_split([self.features], 1)
        flow, score = self.solve(windows)
        return self.prediction(windows, flow), score, *self.residuals(rest)


def product(addend, rows, weights, share=1.0):
    """One call is faster eagerly. The compiler has its own kernel only for a bare product."""
    if torch.compiler.is_compiling():
        return rows @ weights + share * addend
    return torch.addmm(addend, rows, weights, beta=share)


def compiled(function, first_call, **options):
    """The function under torch.compile, or None where that does not work."""
    # conda-forge's build leaves SLEEF out of the compiler's links, which then makes scalar code.
    sleef = Path(sys.prefix, "lib", "libsleef.so")
    if sleef.exists():
        ctypes.CDLL(sleef, ctypes.RTLD_GLOBAL)
        os.environ["LD_PRELOAD"] = str(sleef)
    try:
        candidate = torch.compile(function, dynamic=False, options=options)
        first_call(candidate)
        return candidate
    except Exception as error:
        print(f"torch.compile is left out: {str(error).splitlines()[0]}", file=sys.stderr)
        return None


def seconds_of(call, warm_up, timed):
    """The sorted times of `timed` calls."""
    times = []
    gc.disable()
    for i in range(warm_up + timed):
        start = time.perf_counter()
        call(i)
        times.append(time.perf_counter() - start)
    gc.enable()
    return sorted(times[warm_up:])


def solvers(job, batches):
    """Each way to run the model call, once it has given what diflo gave."""
    solve = ModelCall(job).eval()
    ways = {"eager": solve}
    ways["script"] = torch.jit.optimize_for_inference(torch.jit.trace(solve, batches[0]))
    if job["compile"]:
        from torch._inductor import config

        config.freezing = True
        options = {"cpp_wrapper": True, "max_autotune": True}
        options |= {"max_autotune_report_choices_stats": False, "autotune_num_choices_displayed": 0}
        ways["compile"] = compiled(solve, lambda way: way(batches[0]), **options)
    for name, way in ways.items():
        if way is not None:
            outputs = [torch.cat(parts) for parts in zip(*map(way, batches))]
            for ours, key in zip(outputs, ("targets", "scores", "residuals", "deviations")):
                theirs = torch.tensor(job[key])
                error = (ours - theirs).abs().max() / theirs.abs().max()
                if not error <= TOLERANCE:
                    sys.exit(f"PyTorch's {key} ({name}) differ from diflo's by {error:.1e}")
            yield f"pytorch_{name}", way


@torch.inference_mode()
def time_solves(job):
    batches = [batch.clone() for batch in torch.tensor(job["conditions"]).split(job["batch_size"])]
    for method, solve in solvers(job, batches):
        times = seconds_of(lambda i: solve(batches[i % len(batches)]), **job["rounds"])
        if job["batch_size"] == 1:
            for metric, rank in ("p50_ms", 0.5), ("p99_ms", 0.99), ("max_ms", 1):
                report(method, metric, 1e3 * times[min(int(rank * len(times)), len(times) - 1)])
        else:
            report(method, "windows_per_s", job["batch_size"] / times[len(times) // 2])


@torch.inference_mode()
def time_products(job):
    """PyTorch has two matrix libraries, and which is faster depends on the processor."""
    best = 0
    for size in job["sizes"]:
        dense = torch.full((size, size), 1 / size)
        blocked = dense.to_mkldnn()
        for call in lambda _: dense @ dense, lambda _: F.linear(blocked, blocked):
            best = max(best, 2 * size**3 / seconds_of(call, 2, job["timed"])[0])
    report("pytorch", "gflops", best / 1e9)


def objective(job):
    """Algorithm 1 up to its loss, as diflo's TrainingStep has it."""
    terms, pgd = job["training"]["objective"], job["training"]["pgd"]
    supplied, spare = job["training"]["supplied_negatives"], terms["spare_dimensions"]

    def velocity(w, shared, x, t, c):
        h = torch.addmm(shared + w["condition_bias"], c, w["condition_weights"])
        for i in range(1, job["mlp"]["layers"] + 1):
            h = torch.addmm(w[f"layer{i}_bias"], F.silu(h), w[f"layer{i}_weights"])
        return torch.addcmul(h, x, base_gain(t)) if job["mlp"]["corrective"] else h

    def mine(w, shared, x, t, c, u):
        def error(c):
            return (velocity(w, shared, x, t, c) - u).square().sum()

        for _ in range(pgd["steps"]):
            if torch.compiler.is_compiling():
                ascent = torch.func.grad(error)(c)
            else:
                (ascent,) = torch.autograd.grad(error(c.requires_grad_()), c)
            c = c.detach() + pgd["radius"] / pgd["steps"] * ascent.sign()
        return c

    def loss(w, conditions, targets, negatives, x0, t):
        c = affine(w, "encode", conditions)
        u = F.pad((targets - affine(w, "decode", c)) / w["decode/scale"], (0, spare)) - x0
        x = x0 + t * u
        shared = torch.addmm(time_features(t) @ w["time"], x, w["state"])
        fixed = {name: value.detach() for name, value in w.items()}
        mined = mine(fixed, *(part[supplied:].detach() for part in (shared, x, t, c, u)))
        v = velocity(w, shared, x, t, c)
        off = velocity(w, shared, x, t, torch.cat([affine(w, "encode", negatives), mined]))
        flow = F.mse_loss(v, u)
        u, v, off = u[:, -spare:], v[:, -spare:], off[:, -spare:]
        repel = (u - v).norm(dim=1) - (u - off).norm(dim=1) + terms["repel"]["margin"]
        curve = F.cosine_similarity(u, off) - F.cosine_similarity(u, v) + terms["curve"]["margin"]
        hinges = terms["repel"]["weight"] * repel.relu() + terms["curve"]["weight"] * curve.relu()
        return flow + hinges.mean(), flow.detach()

    return loss


class Training:
    """A run from the weights that diflo had after its first steps, on the same examples."""

    def __init__(self, job, loss):
        self.config, self.loss, self.flow_losses = job["training"], loss, []
        self.w = constants(job)
        self.pool = [torch.tensor(job[key]) for key in ("conditions", "targets", "negatives")]
        layers = ("state", "time", "condition_", "layer")
        self.weights = [v.requires_grad_() for k, v in self.w.items() if k.startswith(layers)]
        decay = self.config["optimizer"]["weight_decay"]
        self.optimizer = torch.optim.AdamW(self.weights, weight_decay=decay, fused=True)

    def rate_at(self, step):
        schedule = self.config["schedule"]
        warm_up = schedule["warm_up_steps"]
        decayed = (step - warm_up) / (schedule["steps"] - warm_up)
        share = (step + 1) / warm_up if step < warm_up else (1 + math.cos(math.pi * decayed)) / 2
        return schedule["peak_rate"] * share

    def step(self, number):
        size = self.config["batch_size"]
        rows = torch.randint(len(self.pool[0]), (size,))
        conditions, targets = (part.index_select(0, rows) for part in self.pool[:2])
        negatives = self.pool[2].index_select(0, rows[: self.config["supplied_negatives"]])
        x0, t = torch.randn(size, len(self.w["state"])), torch.rand(size, 1)
        total, flow = self.loss(self.w, conditions, targets, negatives, x0, t)
        self.optimizer.zero_grad()
        total.backward()
        clip_norm = self.config["optimizer"]["clip_norm"]
        torch.nn.utils.clip_grad_norm_(self.weights, clip_norm, foreach=True)
        self.optimizer.param_groups[0]["lr"] = self.rate_at(number)
        self.optimizer.step()
        self.flow_losses.append(flow.item())


def time_training(job):
    ways = {"eager": objective(job)}
    if job["compile"]:
        ways["compile"] = compiled(objective(job), lambda loss: Training(job, loss).step(0))
    first, steps = job["first_step"], job["training"]["schedule"]["steps"]
    for name, loss in ways.items():
        if loss is not None:
            torch.manual_seed(1)
            run = Training(job, loss)
            warm_up = steps // 4 - first
            times = seconds_of(lambda i: run.step(first + i), warm_up, steps - steps // 4)
            size, last = job["training"]["batch_size"], run.flow_losses[-(steps // 4) :]
            report(f"pytorch_{name}", "samples_per_s", size / times[len(times) // 2])
            report(f"pytorch_{name}", "flow_loss", sum(last) / len(last))


def main():
    job = json.loads(Path(sys.argv[1]).read_text())
    warnings.simplefilter("ignore")
    torch.set_num_threads(job["threads"])
    torch.set_flush_denormal(True)
    {"solves": time_solves, "products": time_products, "training": time_training}[job["work"]](job)


if __name__ == "__main__":
    main()
