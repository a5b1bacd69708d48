#!/usr/bin/python3
"""Times `sconce import` of one model beside `assimp export`, and the load of its cooked mesh."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SPHERES = "MetalRoughSpheresNoTextures"
MODEL = ROOT.parent / f"shared/corpus/gltf/khronos/{SPHERES}/glTF-Binary/{SPHERES}.glb"
LEAST_AGAINST_IMPORT = 10


def run(*command: object) -> tuple[float, str]:
    """The seconds from a program's start to its end, and what it has printed."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], text=True, capture_output=True)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return seconds, done.stdout


def one_round(programs: Path, model: Path, folder: Path) -> dict[str, float]:
    """Both programs start with the model in the system's cache, and write to the same disk."""
    shutil.rmtree(folder, ignore_errors=True)
    project = folder / "project"
    (project / "assets").mkdir(parents=True)
    (project / "sconce.json").write_text('{"format": 1}\n')
    shutil.copyfile(model, project / "assets" / model.name)
    os.sync()

    times = {"import": run(programs / "sconce", "import", project)[0]}
    os.sync()
    times["assimp"] = run("assimp", "export", model, folder / "model.assbin", "-fassbin")[0]

    pack = folder / "game.pack"
    run(programs / "sconce", "export", project, "-o", pack)
    os.sync()
    for name, place in (("pack", pack), ("cache", project)):
        output = run(programs / "sconce-bench-mesh-load", place, f"assets/{model.name}")[1]
        times[name], times["triangles"] = map(float, output.split())
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=ROOT / "build/release/bin")
    parser.add_argument("--model", type=Path, default=MODEL, help="one that is a single file")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not options.model.is_file():
        parser.error(f"there is no {options.model}; name another with --model")

    folder = ROOT / "build/model-bench"
    rounds = [one_round(options.programs, options.model, folder) for _ in range(options.rounds)]
    shutil.rmtree(folder)
    median = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}

    def row(what: str, name: str, ratio: float = 0, least: int = 0) -> None:
        target = f"; at least {least}" + ("" if ratio >= least else " (missed)") if least else ""
        remark = f"{ratio:.3g}{target}" if ratio else ""
        print(f"| {what} | {median[name] * 1000:.3g} | {remark} |")

    print(f"| {median['triangles']:,.0f} triangles | Milliseconds | Ratio and target |")
    print("|---|---|---|")
    row("`assimp export` to assbin", "assimp")
    row("`sconce import`, beside that", "import", median["assimp"] / median["import"], 1)
    row("Load from a pack, beside the import", "pack", median["import"] / median["pack"],
        LEAST_AGAINST_IMPORT)
    row("Load from a project's cache, beside the import", "cache",
        median["import"] / median["cache"])


if __name__ == "__main__":
    main()
