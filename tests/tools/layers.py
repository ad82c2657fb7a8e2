#!/usr/bin/env python3
"""Checks that each source folder includes only the folders above it."""
import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
LAYERS = ("core", "io", "bake", "effect", "render", "engine", "pipeline", "cli")
PUBLIC = SOURCE / "include" / "fxbake"


def includes(path: Path) -> list[Path]:
    names = re.findall(r'#include "(\w+/\w+\.\w+)"', path.read_text(encoding="utf-8"))
    return [SOURCE / ("include" if name.startswith("fxbake/") else "src") / name for name in names]


def layer_of(path: Path, definers: dict[str, int]) -> int:
    """A public header belongs to the folder that defines what it declares; one of types, to what it includes."""
    if path.parent != PUBLIC:
        return LAYERS.index(path.parent.name)
    declared = re.findall(r"^[A-Za-z].*?\b(fxb_\w+)(?:\(|\[\];|;)", path.read_text(encoding="utf-8"), re.MULTILINE)
    layers = [definers[name] for name in declared if name in definers]
    return max(layers or [layer_of(other, definers) for other in includes(path)], default=0)


def main() -> int:
    definers = {
        name: LAYERS.index(path.parent.name)
        for path in SOURCE.glob("src/*/*.c")
        for name in re.findall(r"^(?!static)[a-z].*?\b(fxb_\w+)(?:\(|\[\] =| =)", path.read_text("utf-8"), re.MULTILINE)
    }
    faults = 0
    for path in [*SOURCE.glob("src/*/*.[ch]"), *PUBLIC.glob("*.h")]:
        for included in includes(path):
            if layer_of(included, definers) > layer_of(path, definers):
                print(f"{path.relative_to(SOURCE)} includes {included.name}, from a later folder", file=sys.stderr)
                faults += 1
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
