"""The long run of the fault tests: `make soak`. An argument is the seed of its choices."""

import random
import sys
import time
from collections import Counter
from collections.abc import Sequence

import mishaps
from auditor import audit
from rig import carousel

FAULTS, HANDOFFS = 200, 10_000
FAULTS_IN_A_ROUND = 50
TOTALS = (
    "handoffs",
    "spawned",
    "despawned",
    "claims_refused",
    "mail_applied",
    "mail_forwarded",
    "starts",
    "stops",
)


def play_round(
    chance: random.Random, choices: Sequence[mishaps.Mishap], players: int
) -> tuple[Counter[str], Counter[str]]:
    """One world from its founding to its audit. Return the faults and the totals."""
    with carousel(riders=72, checkpoint_ticks=45) as rig:
        rig.add_players(players)
        # The cuts must not reach back to before the founding.
        rig.run(30)
        faults: Counter[str] = Counter()
        while faults.total() < FAULTS_IN_A_ROUND:
            faults += mishaps.inflict(rig, chance, chance.choices(choices, k=10))
            verdict = rig.verdict()
            assert verdict["ok"], verdict
        verdict = audit(rig)
        inputs = sum(player.sent for player in rig.players)
        return faults, Counter({name: verdict[name] for name in TOTALS} | {"inputs": inputs})


def describe(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())


def main(seed: int) -> None:
    chance = random.Random(seed)
    started = time.monotonic()
    faults: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    print(f"seed {seed}", flush=True)
    while faults.total() < FAULTS or totals["handoffs"] < HANDOFFS:
        # A cut file does lose what was acknowledged, so its rounds have no players.
        if faults.total() // FAULTS_IN_A_ROUND % 4 == 1:
            more = play_round(chance, [*mishaps.LOSSLESS_MISHAPS, *[mishaps.cut_redis_file] * 4], players=0)
        else:
            more = play_round(chance, mishaps.LOSSLESS_MISHAPS, players=3)
        faults += more[0]
        totals += more[1]
        print(
            f"{time.monotonic() - started:4.0f} s: {faults.total()} faults, {totals['handoffs']:,} handoffs",
            flush=True,
        )
    print(f"Faults: {describe(faults)}.\nTotals: {describe(totals)}.\nNothing was lost, doubled or unpaired.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(1_000_000))
