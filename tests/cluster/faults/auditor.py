"""Restores every region of the carousel from Redis, and checks C1 to C4 three ways.

The game's own books, what the witnesses were told and `tactus cluster audit` are independent of each other.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rig import REGIONS, NodeError, Rig
from witnesses import Report

# A spark lives for at most 45 ticks. After that only letters are under way.
TICKS_TO_SETTLE = 54
LAST_CHANCES = 4


def total(tallies: Iterable[list[int]]) -> tuple[int, int]:
    listed = list(tallies)
    return sum(count for count, _ in listed), sum(digest for _, digest in listed) % 2**32


def entities_of(reports: list[Report], role: str) -> list[Report]:
    return [entity for report in reports for entity in report["entities"] if entity["role"] == role]


def check_entities(reports: list[Report], riders: set[int], followers: set[int]) -> Iterator[str]:
    cast: dict[str, set[int]] = {"rider": riders, "follower": followers, "spark": set(), "moth": set()}
    for role, wanted in cast.items():
        found = Counter(entity["number"] for entity in entities_of(reports, role))
        for number in sorted(wanted | set(found)):
            if found[number] != (number in wanted):
                yield f"C1: {role} {number} exists {found[number]} times"
    lit, out = (total(report[name] for report in reports) for name in ("sparks_lit", "sparks_out"))
    if lit != out:
        yield f"C1: the sparks that were lit, {lit}, are not those that went out, {out}"


def check_mail(reports: list[Report]) -> Iterator[str]:
    for rider in entities_of(reports, "rider"):
        number = rider["number"]
        rows = [row for report in reports for row in report["mail"] if row["rider"] == number]
        sent = total(row["sent"] for row in rows)
        arrived = total([rider["received"], *(row["returned"] for row in rows)])
        if sent != arrived:
            yield f"C2: rider {number} was sent {sent} and got {arrived}"
        if rider["tag"] != max((row["tag"] for row in rows), default=0):
            yield f"C2: rider {number} lacks the last tag that it was sent"
        if rider["disorders"]:
            yield f"C2: rider {number} got {rider['disorders']} commands out of turn"


def check_contacts(reports: list[Report]) -> Iterator[str]:
    starts, stops = (total(report[name] for report in reports) for name in ("starts", "stops"))
    if starts != stops:
        yield f"C3: nothing touches, but the starts are {starts} and the stops {stops}"


def check_witnesses(rig: Rig, reports: list[Report]) -> Iterator[str]:
    applied = {rider["number"]: rider["inputs"] for rider in entities_of(reports, "rider")}
    for player in rig.players:
        if applied.get(player.number) != player.sent:
            yield f"C2: player {player.number} sent {player.sent} inputs, not {applied.get(player.number)}"
        yield from (f"C4: player {player.number}: {grievance}" for grievance in player.grievances[:3])
    if rig.sightings.repeats and not rig.may_have_rewound:
        yield f"C4: these ticks were shown and then run again: {rig.sightings.repeats[:5]}"


def restore_and_rest(rig: Rig) -> None:
    for node in rig.cluster.running_nodes():
        node.kill()
    rig.cluster.forget_ended_nodes()
    # Nobody is left to be wronged by this, and some tests have leases of minutes.
    for region in REGIONS:
        rig.redis.command("HSET", "tactus:{local}:regions", f"{region}:deadline", "0")
    rig.top_up(len(REGIONS))
    for player in rig.players:
        player.is_sending = False
    for region in REGIONS:
        rig.tell(region, "rest")
    rig.wait("the last inputs", lambda: all(p.acknowledged == p.sent or p.grievances for p in rig.players))


def settle(rig: Rig, walkers: Iterable[int]) -> tuple[list[str], list[Report]]:
    riders = {*range(rig.riders), *walkers, *(player.number for player in rig.players)}
    findings: list[str] = []
    reports: list[Report] = []
    for _ in range(1 + LAST_CHANCES):
        reports = rig.run(TICKS_TO_SETTLE if rig.riders else 6)
        followers = {
            number for number in range(rig.riders) if number % 8 in {3, 5} and reports[0]["has_physics"]
        }
        findings = [
            *check_entities(reports, riders, followers),
            *check_mail(reports),
            *check_contacts(reports),
            *check_witnesses(rig, reports),
        ]
        if not findings:
            break
    return findings, reports


def check_books(rig: Rig, walkers: Iterable[int] = ()) -> tuple[list[str], list[Report]]:
    """End the game. Return what is wrong by its books and its witnesses, and the last reports."""
    try:
        restore_and_rest(rig)
        return settle(rig, walkers)
    except NodeError:
        return [f"C4: a region cannot be restored: {rig.failed_nodes()[0].output().splitlines()[-1]}"], []


def audit(rig: Rig, walkers: Iterable[int] = ()) -> dict[str, Any]:
    """Fail unless every guarantee holds. Return Redis's totals, with the game's last reports."""
    assert not rig.failed_nodes()
    findings, reports = check_books(rig, walkers)
    assert not findings, "\n".join(findings)
    verdict = rig.verdict()
    findings += verdict["breaches"]
    findings += [
        f"{verdict[name]} {name} at rest"
        for name in ("unsettled", "mail_waiting", "open_contacts")
        if verdict[name]
    ]
    if verdict["starts"] != (seen := total(report["starts"] for report in reports)[0]):
        findings.append(f"C3: Redis has {verdict['starts']} starts, and the game saw {seen}")
    if (counted := sum(row["entities"] for row in rig.cluster.regions())) != sum(
        len(r["entities"]) for r in reports
    ):
        findings.append(f"the status counts {counted} entities, which is not what the game has")
    assert not findings, "\n".join(findings)
    return verdict | {"reports": reports}
