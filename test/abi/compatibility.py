#!/usr/bin/env python3
"""Lists each change to the C headers that would break a program built from older ones.

usage: compatibility.py OLD NEW

Each is a folder that holds sconce/*.h. Headers that only NEW has are not checked. Layouts and
types are what abidw reads from the compiler's debug information, and values are what a program
prints. The exit status is 1 if anything breaks.
"""

import os
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass
from pathlib import Path

# These have no size of their own, but their arrays always come with a stride.
STRIDED = {"sconce_field", "sconce_instance"}
NO_VALUES = {"SCONCE_EXPORT", "SCONCE_EXTERN"}


class ToolFailed(Exception):
    pass


@dataclass(frozen=True)
class Member:
    name: str
    offset: int
    size: int
    type: str

    def __str__(self) -> str:
        return f"'{self.name}' ({self.type}) at byte {self.offset}"


@dataclass
class Abi:
    structs: dict[str, list[Member]]
    sizes: dict[str, int]
    types: dict[str, str]  # Of typedefs and functions.
    macros: dict[str, str]  # A function-like macro's text starts with its parameters.


def run(*command: str | Path, source: str = "") -> str:
    done = subprocess.run(command, input=source, text=True, capture_output=True)
    if done.returncode != 0:
        raise ToolFailed(done.stderr)
    return done.stdout


class DebugTypes:
    """The types in abidw's XML."""

    def __init__(self, xml: str) -> None:
        self.root = ElementTree.fromstring(xml)
        self.by_id = {each.attrib["id"]: each for each in self.root.iter() if "id" in each.attrib}

    def target(self, element: ElementTree.Element) -> ElementTree.Element:
        return self.by_id[element.attrib["type-id"]]

    def size(self, element: ElementTree.Element) -> int:
        bits = element.get("size-in-bits")
        return int(bits) // 8 if bits is not None else self.size(self.target(element))

    def spell(self, element: ElementTree.Element) -> str:
        """Typedefs keep their names, since size_t and uint64_t differ on wasm32."""
        if "name" in element.attrib:
            return element.attrib["name"]
        if element.tag == "function-type":
            parts = [self.spell(self.target(each)) if "type-id" in each.attrib else "..."
                     for each in element]
            return f"{parts[-1]}({', '.join(parts[:-1])})"

        inner = self.spell(self.target(element))
        if element.tag == "array-type-def":
            return inner + "".join(f"[{each.attrib['length']}]" for each in element)
        return inner + ("*" if element.tag == "pointer-type-def" else " const")

    def members(self, struct: ElementTree.Element) -> list[Member]:
        return [Member(field.attrib["name"], int(place.attrib["layout-offset-in-bits"]) // 8,
                       self.size(self.target(field)), self.spell(self.target(field)))
                for place in struct.findall("data-member") for field in place]


def read_abi(folder: Path, includes: str, scratch: Path) -> Abi:
    compiler = [os.environ.get("CC", "cc"), "-std=gnu99", "-I", str(folder), "-x", "c", "-"]
    text = run(*compiler, "-E", "-P", "-dD", source=includes)
    macros = dict(re.findall(r"^#define (SCONCE_\w+)(.*)$", text, re.MULTILINE))
    code = re.sub(r"^#.*$", "", text, flags=re.MULTILINE)

    # A variable brings each function's type into the debug information.
    functions = sorted(set(re.findall(r"\b(sconce_\w+)\s*\((?!\s*\*)", code)))
    probe = includes + "".join(f"__typeof__({name})* probe_{name};\n" for name in functions)
    run(*compiler, "-g", "-fno-eliminate-unused-debug-types", "-shared", "-fPIC",
        "-o", scratch / "probe.so", source=probe + "int probe;\n")
    debug = DebugTypes(run("abidw", "--load-all-types", scratch / "probe.so"))

    abi = Abi({}, {}, {}, macros)
    for element in debug.root.iter():
        name = element.get("name", "")
        if element.tag == "var-decl" and name.startswith("probe_"):
            abi.types[name.removeprefix("probe_")] = debug.spell(debug.target(element))[:-1]
        elif element.tag == "typedef-decl" and name.startswith("sconce_"):
            abi.types[name] = debug.spell(debug.target(element))
        elif name.startswith("sconce_") and element.find("data-member") is not None:
            abi.structs[name] = debug.members(element)
            abi.sizes[name] = debug.size(element)
    return abi


def is_reserved(member: Member) -> bool:
    return member.name.startswith("reserved")


def is_size(member: Member) -> bool:
    return (member.name, member.offset) == ("size", 0)


def struct_faults(name: str, old: Abi, new: Abi) -> list[str]:
    if name not in new.structs:
        return [f"{name} is gone"]

    faults = []
    at_offset = {member.offset: member for member in new.structs[name]}
    for was in old.structs[name]:
        now = at_offset.get(was.offset)
        if now != was and not (is_reserved(was) and now and now.size == was.size):
            faults.append(f"{name}: {was} is now {now or 'gone'}")

    may_grow = is_size(old.structs[name][0]) or name in STRIDED
    if not may_grow and new.sizes[name] != old.sizes[name]:
        faults.append(f"{name} starts with no size, so it cannot go from {old.sizes[name]} bytes "
                      f"to {new.sizes[name]}")
    return faults


def layout_faults(old: Abi, new: Abi) -> list[str]:
    faults = [f"{name} is gone" for name in old.macros if name not in new.macros]
    for name in old.structs:
        faults += struct_faults(name, old, new)
    for name, was in old.types.items():
        if new.types.get(name) != was:
            faults.append(f"{name} was {was}, and is now {new.types.get(name, 'gone')}")
    return faults


PRINTERS = r"""
#include <stdio.h>
static void show(const char* name, const char* text) {
    printf("%s = %s\n", name, text ? text : "null");
}
template <class Number> static void show(const char* name, Number number) {
    printf("%s = %.20Lg\n", name, (long double)number);
}
static void show_bytes(const char* name, const void* bytes, size_t size) {
    printf("%s =", name);
    for (size_t at = 0; at < size; ++at) printf(" %02x", ((const unsigned char*)bytes)[at]);
    puts("");
}
"""


def default_lines(struct: str, label: str, value: str, members: list[Member]) -> list[str]:
    lines = [f"{{ const {struct} it = {value};"]
    for member in members:
        if is_size(member) or member.name == "field_stride":
            continue
        name = f'"{struct}.{member.name} {label}"'
        if is_reserved(member):
            # Whatever takes its place gets these bytes from older callers.
            lines.append(f"show_bytes({name}, (const char*)&it + {member.offset}, {member.size});")
        elif member.type in ("char const*", "float", "int32_t", "uint32_t"):
            lines.append(f"show({name}, it.{member.name});")
        else:
            lines.append(f"show_bytes({name}, &it.{member.name}, {member.size});")
    return lines + ["}"]


def value_printer(abi: Abi) -> str:
    """A C++ program that prints each constant, default and interface of `abi`."""
    lines = []
    for name, text in abi.macros.items():
        if name.endswith("_INIT"):
            sized = re.search(r"sizeof\((\w+)\)", text)
            struct = sized[1] if sized else name.removesuffix("_INIT").lower()
            lines += default_lines(struct, f"in {name}", name, abi.structs[struct])
        elif text.startswith(" ") and text.strip() and name not in NO_VALUES:
            lines.append(f'show("{name}", {name});')

    for struct, members in abi.structs.items():
        lines += default_lines(struct, "in C++", "{}", members)
        if f"{struct}_interface" in abi.types:
            lines += [f'show("the {part} of {struct}", {struct}_interface().{part});'
                      for part in ("name", "major")]
    lines.append('show("a handle\'s index", SCONCE_HANDLE_INDEX(Handle{~0ULL}));')
    return (PRINTERS + "struct Handle { uint64_t id; };\nint main() {\n" + "\n".join(lines)
            + "\n}\n")


def read_values(folder: Path, source: str, scratch: Path) -> dict[str, str]:
    run(os.environ.get("CXX", "c++"), "-std=c++20", "-I", folder, "-x", "c++", "-",
        "-o", scratch / "values", source=source)
    lines = [line.partition(" = ") for line in run(scratch / "values").splitlines()]
    return {name: value for name, _, value in lines}


class Baseline:
    """The older headers, read once."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.headers = sorted(path.relative_to(folder) for path in folder.glob("sconce/*.h"))
        if not self.headers:
            raise FileNotFoundError(f"{folder} holds no sconce/*.h")
        self.includes = "".join(f"#include <{header}>\n" for header in self.headers)
        self.abi = read_abi(folder, self.includes, scratch)
        self.printer = self.includes + value_printer(self.abi)
        self.values = read_values(folder, self.printer, scratch)

    def faults_of(self, folder: Path) -> list[str]:
        gone = [f"{header} is gone" for header in self.headers if not (folder / header).exists()]
        if gone:
            return gone
        faults = layout_faults(self.abi, read_abi(folder, self.includes, self.scratch))
        if faults:
            return faults
        values = read_values(folder, self.printer, self.scratch)
        return [f"{name} was {was}, and is now {values[name]}"
                for name, was in self.values.items() if values[name] != was]


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2

    with tempfile.TemporaryDirectory() as scratch:
        old = Baseline(Path(sys.argv[1]), Path(scratch))
        faults = old.faults_of(Path(sys.argv[2]))
    for fault in faults:
        print(fault)
    print(f"{len(faults)} breaking changes in {len(old.headers)} headers, "
          f"{len(old.abi.structs)} structs and {len(old.values)} values")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
