#!/usr/bin/env python3
"""Runs sconce-bench in turn with its peers, and prints the ratios as a Markdown table."""

import argparse
import json
import random
import statistics
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SPRITE_PEERS = ("sdl2", "sfml", "love", "godot3")


@dataclass(frozen=True)
class Target:
    """Sconce must be `ratio` times as fast as the fastest of `peers`."""

    workload: str
    noop: bool
    peers: tuple[str, ...]
    ratio: float


TARGETS = (
    Target("sprites", False, SPRITE_PEERS, 0.9),
    Target("sprites-mixed", False, SPRITE_PEERS, 1.5),
    Target("lights-16", False, ("godot3",), 2),
    Target("lights-64", False, ("godot3",), 4),
    Target("shadows-16", False, ("godot3",), 3),
    Target("sprites", True, ("sdl2",), 4),
    Target("sprites-mixed", True, SPRITE_PEERS, 25),
    Target("lights-16", True, ("godot3",), 25),
    Target("lights-64", True, ("godot3",), 100),
    Target("shadows-16", True, ("godot3",), 30),
)
MOST_FOR_TEN_TIMES_THE_SPRITES = 12
MOST_FOR_TEN_TIMES_THE_OCCLUDERS = 2
MOST_WITH_OVERRIDES = 1.5
MOST_OF_A_COLD_RENDER = 0.25


def figures(command: list[str]) -> dict[str, float]:
    done = subprocess.run(command, text=True, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}{' '.join(command)} failed")
    return dict(json.loads(done.stdout))


def alternate(commands: dict[str, list[str]], rounds: int) -> dict[str, float]:
    """The median of each command's runs. The order is shuffled, so that drift favours none."""
    shuffler = random.Random(1)
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(rounds):
        for name in shuffler.sample(sorted(commands), len(commands)):
            times[name].append(figures(commands[name])["ms_per_frame"])
    return {name: statistics.median(times[name]) for name in commands}


def compare(target: Target, bench: Path, peers: Path, rounds: int) -> str:
    """One row of the table. A whole frame is timed with no window and with one."""
    options = [target.workload]
    options += ["--frames", "20", "--noop"] if target.noop else ["--frames", "9"]
    commands = {peer: [str(peers), peer, *options] for peer in target.peers}
    commands["sconce"] = [str(bench), *options]
    if not target.noop:
        display = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24 -nolisten tcp"]
        commands["window"] = [*display, str(bench), *options, "--window"]

    ms = alternate(commands, rounds)
    fastest = min(ms[peer] for peer in target.peers)
    ratio = fastest / ms["sconce"]
    cells = [
        f"`{target.workload}`",
        "submission" if target.noop else "frame",
        f"{ms['sconce']:.3g}",
        ", ".join(f"{peer} {ms[peer]:.3g}" for peer in target.peers),
        f"{ratio:.3g}" + ("" if ratio >= target.ratio else " (short)"),
        f"{fastest / ms['window']:.3g}" if "window" in ms else "",
        f"{target.ratio:g}",
    ]
    return f"| {' | '.join(cells)} |"


def own_row(what: str, ms: float, against: str, other_ms: float, most: float) -> str:
    ratio = ms / other_ms
    verdict = "" if ratio <= most else " (over)"
    return f"| {what} | {ms:.3g} | {against} | {other_ms:.3g} | {ratio:.3g}{verdict} | {most:g} |"


def compare_with_itself(bench: Path, rounds: int) -> list[str]:
    noop = [str(bench), "--noop"]
    ms = alternate({
        "few": [*noop, "sprites", "--count", "100000"],
        "many": [*noop, "sprites", "--count", "1000000"],
        "plain": [*noop, "sprites"],
        "override": [*noop, "sprites-override"],
        "near": [*noop, "shadows-256", "--count", "1000"],
        "wide": [*noop, "shadows-256", "--count", "10000"],
    }, 3 * rounds)
    reload = figures([f"{bench}-reload"])
    return [
        own_row("Submitting 1,000,000 sprites", ms["many"], "100,000", ms["few"],
                MOST_FOR_TEN_TIMES_THE_SPRITES),
        own_row("Submitting `sprites-override`", ms["override"], "`sprites`", ms["plain"],
                MOST_WITH_OVERRIDES),
        own_row("Submitting `shadows-256` among 10,000 occluders", ms["wide"], "1,000", ms["near"],
                MOST_FOR_TEN_TIMES_THE_OCCLUDERS),
        own_row("From saving a shader to its picture", reload["save_to_picture_ms"],
                "A cold `render`", reload["cold_render_ms"], MOST_OF_A_COLD_RENDER),
    ]


def main() -> None:
    workloads = sorted({target.workload for target in TARGETS})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bench", type=Path, default=ROOT / "build/release/bin/sconce-bench")
    parser.add_argument("--peers", type=Path, default=ROOT.parent / "shared/peers/run",
                        help="the program that runs a peer")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--workload", choices=workloads, help="only this one")
    options = parser.parse_args()
    for program in (options.bench, options.peers):
        if not program.is_file():
            parser.error(f"there is no {program}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    print("| Workload | Timed | Sconce, ms | Peers, ms | Ratio | In a window | Target |")
    print("|---|---|---|---|---|---|---|")
    for target in TARGETS:
        if options.workload in (None, target.workload):
            print(compare(target, options.bench, options.peers, options.rounds), flush=True)
    if options.workload is None:
        print("\n| Timed | ms | Against | ms | Ratio | At most |")
        print("|---|---|---|---|---|---|")
        print("\n".join(compare_with_itself(options.bench, options.rounds)))


if __name__ == "__main__":
    main()
