#!/usr/bin/env python3
"""Plants changes in a copy of the frozen headers, and sees what compatibility.py makes of them."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from compatibility import Baseline

FROZEN = Path(__file__).parent / "frozen" / "include"

# A header, a pattern in it, and what replaces that.
Edit = tuple[str, str, str]


def appended(header: str, struct: str, member: str) -> Edit:
    return (header, rf"\}} {struct};", f"{member};\n}} {struct};")


# Each with a part of the fault that it must give.
BREAKING: list[tuple[str, Edit]] = [
    ("sconce_camera: 'x'", ("views.h", r"float x SCONCE_OR", r"float w; \g<0>")),
    ("sconce_views: 'destroy'", ("views.h", r"sconce_status \(\*destroy\).*;", "")),
    ("sconce_rect: 'x'", ("base.h", r"(int32_t x;)\s*(int32_t y;)", r"\2 \1")),
    ("sconce_camera: 'zoom'", ("views.h", r"float zoom", "int32_t zoom")),
    ("sconce_camera: 'clear'", ("views.h", r"float clear\[4\]", "float clear[2][2]")),
    ("sconce_writer: 'write'", ("base.h", r"size_t size\)", "uint64_t size)")),
    ("sconce_views: 'end'", ("views.h", r"\(\*end\)\(void\* self", r"\g<0>, uint32_t flags")),
    ("sconce_code starts with no size", appended("diagnostics.h", "sconce_code", "void* more")),
    ("sconce_diagnostic: 'origin'", appended("base.h", "sconce_origin", "void* more")),
    ("sconce_options: 'reserved'", ("context.h", r"uint32_t reserved", "uint16_t reserved")),
    ("sconce_options.reserved in C++", ("context.h", r"reserved SCONCE_OR\(0", "on SCONCE_OR(1")),
    ("sconce_sink was", ("diagnostics.h", r"\(\*sconce_sink\)\(void\* user, ", "(*sconce_sink)(")),
    ("sconce_status was", ("base.h", r"int32_t sconce_status", "uint32_t sconce_status")),
    ("sconce_destroy was", ("context.h", r"void sconce_destroy", "int sconce_destroy")),
    ("sconce_deliver was", ("diagnostics.h", r".* sconce_deliver\(.*", "")),
    ("SCONCE_UNSUPPORTED is gone", ("base.h", r"#define SCONCE_UNSUPPORTED", "//")),
    ("SCONCE_STALE was 3", ("base.h", r"SCONCE_STALE 3", "SCONCE_STALE 7")),
    ("sconce_camera.zoom in C++ was 32", ("views.h", r"(zoom SCONCE_OR\()32", r"\g<1>16")),
    ("zoom in SCONCE_CAMERA_INIT was 32", ("views.h", r"0, 32, \{", "0, 16, {")),
    ("the name of sconce_views", ("views.h", r'"sconce.views"', '"sconce.view"')),
    ("the major of sconce_views", ("views.h", r'"sconce.views", 1', '"sconce.views", 2')),
    ("a handle's index", ("base.h", r"& 0xffffffU", "& 0xffffU")),
]

COMPATIBLE: list[Edit] = [
    appended("views.h", "sconce_views", "sconce_status (*more)(void* self)"),
    appended("views.h", "sconce_camera", "float more SCONCE_OR(2)"),
    appended("components.h", "sconce_field", "const char* more"),
    ("context.h", r"uint32_t reserved", "uint32_t flags"),
    ("context.h", r"sconce_destroy\(sconce_context\* context", "sconce_destroy(sconce_context* it"),
    ("base.h", r"#define SCONCE_OK 0", "#define SCONCE_OK (1 - 1)\n#define SCONCE_MORE 99"),
    ("context.h", r"#endif", "typedef struct sconce_more { int a; } sconce_more;\n"
                             "void sconce_do_more(void);\n#endif"),
]


class PlantedChanges(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.baseline = Baseline(FROZEN, self.scratch)

    def edited(self, edits: list[Edit]) -> Path:
        folder = self.scratch / "include"
        shutil.copytree(FROZEN, folder, dirs_exist_ok=True)
        for header, pattern, replacement in edits:
            path = folder / "sconce" / header
            text, count = re.subn(pattern, replacement, path.read_text(), count=1)
            self.assertEqual(count, 1, f"{header} has no {pattern}")
            path.write_text(text)
        return folder

    def test_each_breaking_change_is_found(self) -> None:
        for expected, edit in BREAKING:
            with self.subTest(expected):
                self.assertIn(expected, "\n".join(self.baseline.faults_of(self.edited([edit]))))

        folder = self.edited([])
        (folder / "sconce" / "views.h").unlink()
        self.assertEqual(self.baseline.faults_of(folder), ["sconce/views.h is gone"])

    def test_growth_is_allowed_and_hides_no_other_change(self) -> None:
        self.assertEqual(self.baseline.faults_of(self.edited(COMPATIBLE)), [])

        retyped = ("views.h", r"float zoom", "int32_t zoom")
        self.assertEqual(len(self.baseline.faults_of(self.edited(COMPATIBLE + [retyped]))), 1)


if __name__ == "__main__":
    unittest.main()
