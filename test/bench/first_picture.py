#!/usr/bin/python3
"""Times each sample from the start of `sconce render` to its PNG, beside a bare GL program."""

import argparse
import shlex
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from timing import time_picture, time_process

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ["normal-mapping", "materials", "platformer", "headlights", "models"]
SIZE = (1280, 720)
MOST_AGAINST_FLOOR = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floor", type=shlex.split, required=True, metavar="COMMAND",
                        help="a program that starts, draws one frame of 1280 x 720, and ends")
    parser.add_argument("--sconce", type=Path, default=ROOT / "build/release/bin/sconce")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    def once(name: str, folder: Path) -> float:
        if name == "floor":
            return time_process(options.floor, folder)
        picture = folder / "picture.png"
        return time_picture([str(options.sconce), "render", str(ROOT / "samples" / name),
                             "--trust-project", "-o", str(picture)], picture, SIZE, folder)

    for name in SAMPLES:
        time_process([str(options.sconce), "import", str(ROOT / "samples" / name),
                      "--trust-project"], ROOT / "build")

    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(options.rounds):
        for name in ["floor", *SAMPLES]:
            with tempfile.TemporaryDirectory() as folder:
                # Mesa still compiles some of a program's variants in a second run.
                for cache in ("empty", "filling", "filled"):
                    times[name, cache].append(once(name, Path(folder)))

    print(f"| | Shader cache filled, s | Ratio (at most {MOST_AGAINST_FLOOR}) | Empty, s | Ratio |")
    print("|---|---|---|---|---|")
    for name in ["floor", *SAMPLES]:
        cells = []
        for cache in ("filled", "empty"):
            own, floor = (statistics.median(times[key, cache]) for key in (name, "floor"))
            cells += [f"{own:.3f}", f"{own / floor:.2g}"]
        print(f"| `{name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
