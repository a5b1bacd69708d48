#!/usr/bin/python3
"""Times clustered 3D lights against their twin, their count, and Godot 3."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageChops  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
ON_DISPLAY = "SCONCE_BENCH_DISPLAY"
GODOT_COUNTS = (256, 409, 410, 512, 1024)
GODOT_PROJECT = """config_version=4
[display]
window/size/width=1280
window/size/height=720
window/vsync/use_vsync=false
"""

# Godot lacks a light where it is darker than Sconce by this many sRGB steps.
DARKER = 24
MOST_DARKER_PIXELS = 0.001


class NoTime(Exception):
    """A program ended without giving one."""


def frame_ms(command: list[str]) -> float:
    done = subprocess.run(command, text=True, capture_output=True, timeout=300)
    results = [line for line in done.stdout.splitlines() if line.startswith("{")]
    if done.returncode != 0 or not results:
        raise NoTime(f"{done.stderr}{command[0]} exited with {done.returncode}")
    return float(json.loads(results[-1])["ms_per_frame"])


def darker_share(ours: Path, theirs: Path) -> float:
    with Image.open(ours) as first, Image.open(theirs) as second:
        lack = ImageChops.subtract(first.convert("RGB"), second.convert("RGB"))
    return float(max(sum(band.histogram()[DARKER:]) for band in lack.split())
                 / (lack.width * lack.height))


class Bench:
    def __init__(self, program: Path, folder: Path, frames: int) -> None:
        self.program = program
        self.folder = folder
        self.frames = frames

    def sconce(self, workload: str, count: int, frames: int, *options: str) -> float:
        return frame_ms([str(self.program), workload, "--count", str(count),
                         "--frames", str(frames), *options])

    def against_twin(self) -> bool:
        few, many = (self.sconce("lights3d", count, self.frames) for count in (64, 1024))
        twin = self.sconce("lights3d-all", 1024, 1)
        print(f"64 lights: {few:.1f} ms; 1,024: {many:.1f} ms, {many / few:.2f} times (at most 3)")
        print(f"1,024 unclustered: {twin:.0f} ms, {twin / many:.1f} times (at least 10)")
        return many <= 3 * few and twin >= 10 * many

    def building(self) -> bool:
        times = {count: self.sconce("clusters", count, 500) for count in (512, 1024, 2048, 4096)}
        print("clusters: " + "; ".join(f"{count:,}: {ms:.3f} ms" for count, ms in times.items()))
        return times[4096] <= 1.25 * 4 * times[1024]

    def against_godot(self) -> bool:
        (self.folder / "project.godot").write_text(GODOT_PROJECT)
        shutil.copy(Path(__file__).with_suffix(".gd"), self.folder)
        correct = 0
        for count in GODOT_COUNTS:
            ours, theirs = (self.folder / f"{name}-{count}.png" for name in ("sconce", "godot"))
            our_ms = self.sconce("lights3d", count, self.frames, "--window", "--png", str(ours))
            try:
                their_ms = frame_ms(["godot3-runner", "--path", str(self.folder),
                                     "--audio-driver", "Dummy", "-s", "lights3d.gd",
                                     str(count), str(self.frames), str(theirs)])
            except NoTime as failure:
                print(f"{count} lights: {failure}")
                break
            share = darker_share(ours, theirs)
            print(f"{count} lights in a window: {our_ms:.1f} ms; Godot {their_ms:.1f} ms, "
                  f"{their_ms / our_ms:.2f} times, and too dark in {share:.2%} of its pixels")
            if share > MOST_DARKER_PIXELS:
                break
            correct = count
        print(f"the most that Godot draws correctly: {correct}")
        return correct > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bench", type=Path, default=ROOT / "build/release/bin/sconce-bench")
    parser.add_argument("--frames", type=int, default=15)
    parser.add_argument("--only", choices=("twin", "clusters", "godot"))
    parser.add_argument("--folder", type=Path, default=ROOT / "build/lights3d-bench",
                        help="where the pictures are left")
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("--frames must be at least 1")

    if ON_DISPLAY not in os.environ:
        screen = "-screen 0 1280x720x24 -nolisten tcp -noreset"
        os.execvpe("xvfb-run", ["xvfb-run", "-a", "-s", screen, sys.executable, *sys.argv],
                   {**os.environ, ON_DISPLAY: "1"})

    options.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.bench, options.folder.resolve(), options.frames)
    parts = {"twin": bench.against_twin, "clusters": bench.building, "godot": bench.against_godot}
    missed = [name for name, part in parts.items() if options.only in (None, name) and not part()]
    if missed:
        sys.exit(f"missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
