#!/usr/bin/python3
"""Times a model's way from the command line to a PNG, beside f3d's."""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from timing import time_picture

ROOT = Path(__file__).resolve().parents[2]
WATER_BOTTLE = ROOT / "../shared/corpus/gltf/khronos/WaterBottle/glTF/WaterBottle.gltf"
LEAST_AGAINST_F3D = 2
ON_DISPLAY = "SCONCE_BENCH_DISPLAY"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sconce", type=Path, default=ROOT / "build/release/bin/sconce")
    parser.add_argument("--model", type=Path, default=WATER_BOTTLE)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("W", "H"))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--folder", type=Path, default=ROOT / "build/model-bench",
                        help="where the two pictures are left")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not options.model.is_file():
        parser.error(f"{options.model} is not there; name a model with --model")
    width, height = options.size

    # f3d needs a display. It is started once, and its start is not counted.
    if ON_DISPLAY not in os.environ:
        screen = f"-screen 0 {width}x{height}x24 -nolisten tcp -noreset"
        os.execvpe("xvfb-run", ["xvfb-run", "-a", "-s", screen, sys.executable, *sys.argv],
                   {**os.environ, ON_DISPLAY: "1"})

    options.folder.mkdir(parents=True, exist_ok=True)
    ours, theirs = options.folder / "sconce.png", options.folder / "f3d.png"
    commands = {
        ours: [str(options.sconce), "render", str(options.model), "-o", str(ours),
               "--size", f"{width}x{height}"],
        theirs: ["f3d", str(options.model), "--dry-run", "--no-background", f"--output={theirs}",
                 f"--resolution={width},{height}"],
    }

    cold: dict[Path, list[float]] = {ours: [], theirs: []}
    warm: dict[Path, list[float]] = {ours: [], theirs: []}
    for _ in range(options.rounds):
        for picture, command in commands.items():
            with tempfile.TemporaryDirectory() as cache:
                for times in (cold, warm):
                    times[picture].append(
                        time_picture(command, picture, (width, height), Path(cache)))

    print(f"| {options.model.name} at {width}x{height} | Sconce, s | f3d, s | Ratio and target |")
    print("|---|---|---|---|")
    for name, times in (("Driver's shader cache empty", cold), ("Run again", warm)):
        mine, other = statistics.median(times[ours]), statistics.median(times[theirs])
        missed = "" if other / mine >= LEAST_AGAINST_F3D else " (missed)"
        print(f"| {name} | {mine:.3g} | {other:.3g} | "
              f"{other / mine:.3g}; at least {LEAST_AGAINST_F3D}{missed} |")


if __name__ == "__main__":
    main()
