#!/usr/bin/python3
"""Times preparing a 4K texture set beside the same packing with ImageMagick."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageChops  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
SIDE = 4096
DECODED_MIB = SIDE * SIDE * 4 / 2**20

# The roles, and the ends of their names in a set from ambientCG.
MAPS = {"baseColor": "Color", "normal": "NormalDX", "roughness": "Roughness",
        "metallic": "Metalness", "displacement": "Displacement"}


def run(*command: object) -> tuple[float, float, str]:
    """A program's seconds from start to end, its peak memory in MiB, and what it has printed."""
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], text=True,
                          capture_output=True)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return seconds, int(done.stderr.split()[-1]) / 1024, done.stdout


def enlarge(source: Path, target: Path) -> None:
    """A mosaic keeps the detail of each pixel. Its tiles are shifted, so that no row repeats."""
    tile = Image.open(source)
    mosaic = Image.new(tile.mode, (SIDE, SIDE))
    corners = [(x, y) for y in range(0, SIDE, tile.height) for x in range(0, SIDE, tile.width)]
    for count, corner in enumerate(corners):
        mosaic.paste(ImageChops.offset(tile, 37 * count, 101 * count), corner)
    mosaic.save(target, quality=95, compress_level=1)


def make_set(sets: Path, name: str, suffix: str, folder: Path) -> dict[str, Path]:
    files = {}
    for role, ending in MAPS.items():
        for source in (sets / name).glob(f"*_{ending}.*"):
            files[role] = folder / f"{ending}.{suffix}"
            enlarge(source, files[role])
    return files


def with_sconce(program: Path, files: dict[str, Path], out: Path) -> tuple[float, float]:
    maps = [{"role": role, "path": str(path), "flipGreen": True} for role, path in files.items()]
    request = out.with_suffix(".json")
    request.write_text(json.dumps({"operation": "prepareTextures", "maps": maps}))
    seconds, memory, printed = run(program, "material", "job", request, "--json")
    Path(json.loads(printed)["directory"]).rename(out)
    return seconds, memory


def with_imagemagick(files: dict[str, Path], out: Path) -> tuple[float, float]:
    """It too copies the colour, which needs no change."""
    out.mkdir()
    full = ["-size", f"{SIDE}x{SIDE}", "xc:white"]
    red = ["-channel", "R", "-separate", "+channel"]
    metal = ["(", str(files["metallic"]), *red, ")"] if "metallic" in files else full
    steps = [
        run("cp", files["baseColor"], out / f"baseColor{files['baseColor'].suffix}"),
        run("convert", files["normal"], "-channel", "G", "-negate", out / "normal.png"),
        run("convert", *full, "(", files["roughness"], *red, ")", *metal, "-set", "colorspace",
            "sRGB", "-combine", "-depth", "8", out / "metallicRoughness.png"),
        run("convert", files["displacement"], *red, out / "displacement.png"),
    ]
    return sum(step[0] for step in steps), max(step[1] for step in steps)


def compare(program: Path, files: dict[str, Path], folder: Path, rounds: int) -> str:
    ours, theirs = folder / "ours", folder / "theirs"
    figures = []
    for _ in range(rounds):
        for out in (ours, theirs):
            shutil.rmtree(out, ignore_errors=True)
        figures.append(with_sconce(program, files, ours) + with_imagemagick(files, theirs))
    medians: list[float] = [statistics.median(column) for column in zip(*figures)]
    seconds, memory, peer_seconds, peer_memory = medians

    names = ["normal.png", "metallicRoughness.png", "displacement.png"]
    for name in names:
        pair = [Image.open(out / name).convert("RGB") for out in (ours, theirs)]
        if ImageChops.difference(pair[0], pair[1]).getbbox():
            sys.exit(f"the two programs' {name} differ")
    size, peer_size = (sum((out / name).stat().st_size for name in names) for out in (ours, theirs))
    return (f"{seconds:.2f} | {peer_seconds:.1f} | {peer_seconds / seconds:.1f} | "
            f"{size / peer_size:.2f} | {memory / DECODED_MIB:.1f} | "
            f"{peer_memory / DECODED_MIB:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=ROOT / "build/release/bin")
    parser.add_argument("--sets", type=Path, default=ROOT.parent / "shared/corpus/pbr",
                        help="a folder of sets from ambientCG, of up to 4K")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    names = sorted(color.parent.name for color in options.sets.glob("*/*_Color.*"))
    if not names or options.rounds < 1:
        parser.error(f"it needs a round, and a set in {options.sets}")

    folder = ROOT / "build/authoring-bench"
    os.environ["TMPDIR"] = str(folder)
    print("| Set | Sconce, s | ImageMagick, s | Ratio (at least 2) | Size (at most 1.2) | "
          "Peak, in decoded images (at most 3) | ImageMagick's |\n|---|---|---|---|---|---|---|")
    for name in names:
        for suffix in ("jpg", "png"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            files = make_set(options.sets, name, suffix, folder)
            row = compare(options.programs / "sconce", files, folder, options.rounds)
            print(f"| {name.split('_')[0]}, {suffix.upper()} | {row} |", flush=True)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
