"""A node under the load generator of load/, which shares the machine with it."""

from subprocess import CalledProcessError

from growth import largest_within
from options import Options
from quality import Check
from report import Report
from timing import Run, run_once

CLIENTS = 1000
CLIENT_STEP = 250
MOST_CLIENTS = 10000  # the generator's limit
TICK_TARGET = 25  # ms: half the period
RATE_TARGET = 16  # KB/s a client
MEMORY_TARGET = 100  # MB
LEAST_UPDATES = 19  # a second, of 20: with fewer, clients are skipping poses
GROWTH_TARGET = 1.05  # of memory, from the second minute of ten to the last
DEPARTURES = 0.03  # of the clients, each second


def generate(options: Options, clients: int, seconds: int, departures: int = 0) -> Run:
    """A scale below 1 shortens the run too."""
    seconds = max(2, round(seconds * min(options.scale, 1)))
    return run_once([options.build / "bench/load", *map(str, (clients, seconds, departures, options.seed))])


def scaled_clients(options: Options) -> int:
    return min(max(1, round(CLIENTS * options.scale)), MOST_CLIENTS)


def load(options: Options, report: Report) -> None:
    """1,000 clients who each steer a capsule and see about 50 others."""
    result = generate(options, scaled_clients(options), 30).summary
    header = ("clients", "others seen", "updates a second", "mean ms", "p99 ms", "KB/s a client", "peak MB")
    report.table("A node under load", *header).add(
        *(str(result["players"]), f"{result['others_seen']:.1f}"),
        report.at_least(result["updates_a_second"], LEAST_UPDATES),
        f"{result['tick_ms']['mean']:.2f}",
        report.at_most(result["tick_ms"]["p99"], TICK_TARGET),
        report.at_most(result["kb_a_second"], RATE_TARGET),
        report.at_most(result["node_peak_mb"], MEMORY_TARGET),
    )
    report.add_check("load", Check("others seen", result["others_seen"], 45, 60))
    report.add_check("load", Check("clients dropped", result["drops"], high=0, at_any_scale=True))


def most(options: Options, report: Report) -> None:
    """The most clients that a node holds as `load` does."""
    table = report.table("Clients on a node", "clients", "p99 ms", "updates a second", "peak MB", "verdict")
    scale = min(options.scale, 1)
    step, first = max(1, round(CLIENT_STEP * scale)), CLIENTS // CLIENT_STEP

    def cost(steps: int) -> float:
        if steps * CLIENT_STEP > MOST_CLIENTS:
            return TICK_TARGET * 1.2
        try:
            result = generate(options, steps * step, 10).summary
        except CalledProcessError:
            if steps <= first:
                raise
            table.add(str(steps * step), "", "", "", "the generator gave up")
            return TICK_TARGET * 1.2
        p99: float = result["tick_ms"]["p99"]
        keeps_up = result["updates_a_second"] >= LEAST_UPDATES and result["drops"] == 0
        table.add(
            *(str(result["players"]), f"{p99:.2f}", f"{result['updates_a_second']:.1f}"),
            f"{result['node_peak_mb']:.1f}",
            "held" if keeps_up and p99 <= TICK_TARGET else "missed",
        )
        # The sockets may give out before the tick does, so a low time must not send the search far ahead.
        return max(p99, TICK_TARGET / 1.5 if keeps_up else TICK_TARGET * 1.2)

    largest = step * largest_within(TICK_TARGET, cost, first)
    report.table("The most clients that a node holds", "clients").add(str(largest))


def churn(options: Options, report: Report) -> None:
    """The node's memory over ten minutes of joining and leaving."""
    clients = scaled_clients(options)
    run = generate(options, clients, 600, max(1, round(clients * DEPARTURES)))
    sizes = [sample["mb"] for sample in run.records("memory")]
    report.table("Joining and leaving", "clients", "joins", "MB at each minute", "growth").add(
        *(str(clients), str(run.summary["joins"]), ", ".join(f"{size:.1f}" for size in sizes)),
        report.at_most(sizes[-1] / sizes[1], GROWTH_TARGET),
    )
