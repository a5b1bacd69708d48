"""Times whole programs that draw."""

import os
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image  # type: ignore[import]


def time_process(command: list[str], cache: Path) -> float:
    """Seconds from the program's start to its exit. Mesa keeps compiled shaders in `cache`."""
    settings = {**os.environ, "XDG_CACHE_HOME": str(cache), "MESA_SHADER_CACHE_DIR": str(cache)}
    start = time.perf_counter()
    done = subprocess.run(command, text=True, capture_output=True, env=settings)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}{command[0]} failed")
    return seconds


def time_picture(command: list[str], picture: Path, size: tuple[int, int], cache: Path) -> float:
    """The same, for a program that must write `picture`."""
    picture.unlink(missing_ok=True)
    seconds = time_process(command, cache)
    if not picture.is_file():
        sys.exit(f"{command[0]} drew nothing")
    with Image.open(picture) as image:
        if image.size != size or image.convert("RGB").getcolors(16) is not None:
            sys.exit(f"{command[0]} drew a blank picture, or one of another size")
    return seconds
