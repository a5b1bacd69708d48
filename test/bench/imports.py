#!/usr/bin/python3
"""Times `sconce import` on generated textures, beside Godot's editor and beside itself."""

import argparse
import json
import os
import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
LEAST_AGAINST_GODOT = 5
MOST_WHEN_UNCHANGED = 0.02
MOST_FOR_TEN_TIMES_THE_FILES = 12
GODOT_TIMEOUT = 900


@dataclass(frozen=True)
class Sort:
    """`count` of every hundred files."""

    count: int
    suffix: str
    side: int
    mode: str


MIX = (
    Sort(20, ".png", 64, "RGBA"),
    Sort(20, ".png", 256, "RGBA"),
    Sort(10, ".png", 512, "RGBA"),
    Sort(10, ".png", 512, "RGB"),
    Sort(2, ".png", 1024, "RGB"),
    Sort(10, "_n.png", 512, "RGB"),
    Sort(10, ".jpg", 512, "RGB"),
    Sort(3, ".jpg", 1024, "RGB"),
    Sort(5, ".webp", 512, "RGBA"),
    Sort(5, ".tga", 256, "RGBA"),
    Sort(5, ".bmp", 256, "RGB"),
)

# What Sconce does by default: texels that are premultiplied, have mips and are not compressed.
GODOT_PROJECT = """config_version=4

[importer_defaults]
texture={"compress/mode": 3, "flags/mipmaps": true, "process/premult_alpha": true,
"process/fix_alpha_border": false, "detect_3d": false}

[rendering]
quality/driver/driver_name="GLES2"
"""


def paint(sort: Sort, chance: random.Random) -> Image.Image:
    """Clouds with grain, and with alpha a cut-out: about as hard to compress as a painting."""
    size = (sort.side, sort.side)

    def noise(side: int) -> Image.Image:
        coarse = Image.frombytes("RGB", (side, side), chance.randbytes(3 * side * side))
        return coarse.resize(size, Image.BILINEAR)

    image = Image.blend(noise(8), noise(sort.side // 4), 0.1)
    if sort.suffix.startswith("_n"):
        image = Image.merge("RGB", (*image.split()[:2], Image.new("L", size, 240)))
    if sort.mode == "RGBA":
        shape = Image.new("L", (32, 32))
        ImageDraw.Draw(shape).ellipse((chance.randrange(6), chance.randrange(6), 29, 29), 255)
        image.putalpha(shape.resize(size, Image.BILINEAR))
    return image


def generate(folder: Path, hundreds: int) -> None:
    """A folder for each hundred. Every file differs, so that no cache can share their work."""
    for hundred in range(hundreds):
        place = folder / f"set{hundred}"
        if place.is_dir():
            continue
        unfinished = folder / "unfinished"
        unfinished.mkdir(parents=True, exist_ok=True)
        chance = random.Random(hundred)
        sorts = [sort for sort in MIX for _ in range(sort.count)]
        for number, sort in enumerate(sorts):
            paint(sort, chance).save(unfinished / f"texture{number}{sort.suffix}")
        unfinished.rename(place)


def check_out(textures: Path, hundreds: int, project: Path) -> None:
    """A project that neither program has seen. Its files are in the system's cache."""
    shutil.rmtree(project, ignore_errors=True)
    for hundred in range(hundreds):
        shutil.copytree(textures / f"set{hundred}", project / f"assets/set{hundred}")
    (project / "sconce.json").write_text('{"format": 1}\n')
    (project / "project.godot").write_text(GODOT_PROJECT)
    os.sync()


@dataclass(frozen=True)
class Run:
    seconds: float
    cores: float
    peak_mib: float


def run_sconce(sconce: Path, project: Path, imported: int, cached: int) -> Run:
    # A child of this script would inherit its peak of memory, so a small program measures it.
    command = ["/usr/bin/time", "-f", "%U %S %M", str(sconce), "import", str(project), "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, text=True, capture_output=True)
    seconds = time.perf_counter() - start

    result = json.loads(done.stdout)
    if done.returncode != 0 or (result["imported"], result["cached"]) != (imported, cached):
        sys.exit(f"{done.stderr}expected {imported} imported and {cached} cached")
    user, system, peak_kib = map(float, done.stderr.split()[-3:])
    return Run(seconds, (user + system) / seconds, peak_kib / 1024)


def median_of(runs: list[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs),
               statistics.median(run.cores for run in runs),
               statistics.median(run.peak_mib for run in runs))


def run_godot(project: Path, files: int) -> tuple[float, float]:
    """Seconds from the editor's start to its first and to its last imported file."""
    with tempfile.TemporaryDirectory() as home:
        settings = {f"XDG_{name}_HOME": home for name in ("CONFIG", "DATA", "CACHE")}
        editor = subprocess.Popen(
            ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24 -nolisten tcp", "sh", "-c",
             'echo; exec godot3 --editor --audio-driver Dummy --path "$0" >/dev/null 2>&1',
             str(project)],
            env={**os.environ, **settings}, stdout=subprocess.PIPE, start_new_session=True)
        try:
            # The empty line says that the display is up.
            assert editor.stdout is not None
            editor.stdout.readline()
            return watch_godot(editor, project / ".import", files)
        finally:
            os.killpg(editor.pid, signal.SIGTERM)
            editor.wait()


def watch_godot(editor: "subprocess.Popen[bytes]", cache: Path, files: int) -> tuple[float, float]:
    start = time.perf_counter()
    first = 0.0
    while editor.poll() is None and time.perf_counter() - start < GODOT_TIMEOUT:
        time.sleep(0.02)
        done = sum(name.endswith(".md5") for name in os.listdir(cache)) if cache.is_dir() else 0
        now = time.perf_counter() - start
        first = first or (now if done > 0 else 0.0)
        if done >= files:
            return first, now
    sys.exit("Godot did not import every file")


def row(what: str, run: Run, remark: str = "") -> None:
    print(f"| {what} | {run.seconds:.3g} | {run.cores:.2g} | {run.peak_mib:.0f} | {remark} |",
          flush=True)


def verdict(text: str, met: bool) -> str:
    return text + ("" if met else " (missed)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sconce", type=Path, default=ROOT / "build/release/bin/sconce")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/import-bench",
                        help="where the textures are generated once, and kept")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--godot-rounds", type=int, default=1, help="0 leaves Godot out")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    textures = options.folder / "textures"
    project = options.folder / "project"
    generate(textures, 10)

    cold: dict[int, list[Run]] = {1: [], 10: []}
    unchanged: list[Run] = []
    for _ in range(options.rounds):
        for hundreds, runs in cold.items():
            check_out(textures, hundreds, project)
            runs.append(run_sconce(options.sconce, project, 100 * hundreds, 0))
        unchanged += [run_sconce(options.sconce, project, 0, 1000) for _ in range(3)]
    few, many, again = median_of(cold[1]), median_of(cold[10]), median_of(unchanged)

    print("| Import | Seconds | Cores busy | Peak, MiB | Ratio and target |")
    print("|---|---|---|---|---|")
    row("100 textures, cold", few)
    growth = many.seconds / few.seconds
    row("1,000 textures, cold", many,
        verdict(f"{growth:.3g} times 100; at most {MOST_FOR_TEN_TIMES_THE_FILES}",
                growth <= MOST_FOR_TEN_TIMES_THE_FILES))
    share = again.seconds / many.seconds
    row("1,000 textures, unchanged", again,
        verdict(f"{share:.2%} of cold; at most {MOST_WHEN_UNCHANGED:.0%}",
                share <= MOST_WHEN_UNCHANGED))

    godot: list[tuple[float, float]] = []
    for _ in range(options.godot_rounds):
        check_out(textures, 10, project)
        godot.append(run_godot(project, 1000))
    if godot:
        first, last = (statistics.median(times) for times in zip(*godot))
        ratio = last / many.seconds
        remark = verdict(f"{ratio:.3g} times Sconce's; at least {LEAST_AGAINST_GODOT}",
                         ratio >= LEAST_AGAINST_GODOT)
        print(f"| Godot, 1,000 cold | {last:.3g}, of which {first:.2g} to start | | | {remark} |")
    shutil.rmtree(project)


if __name__ == "__main__":
    main()
