#!/usr/bin/env python3
"""Rewrites the files that come from fxbake's parameter tables, or with --check says which are stale."""
import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BEGIN = '.\\" Generated from the parameter tables by tests/tools/generate.py: begin\n'
END = '.\\" Generated: end\n'


def describe(fxbake: str, what: str) -> str:
    command = [fxbake, "init", "--describe", what]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def manual(name: str, reference: str) -> str:
    before, rest = (SOURCE / name).read_text(encoding="utf-8").split(BEGIN)
    return before + BEGIN + reference + END + rest.split(END)[1]


def compact(schema: str) -> str:
    """The schema with each object or list that holds no other on one line."""
    text = json.dumps(json.loads(schema), indent=1)
    return re.sub(r"[\[{]\n[^\[{]*?\n *[\]}]", lambda flat: re.sub(r"\n *", " ", flat[0]), text) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fxbake", help="the program")
    parser.add_argument("--check", action="store_true", help="change nothing; fail if a file is stale")
    arguments = parser.parse_args()
    fxbake = arguments.fxbake
    wanted = {
        "presets/fxbake.schema.json": compact(describe(fxbake, "schema")),
        "presets/fxbake.bash": describe(fxbake, "bash"),
        "man/fxbake.1": manual("man/fxbake.1", describe(fxbake, "commands")),
        "man/fxbake-preset.5": manual("man/fxbake-preset.5", describe(fxbake, "keys")),
    }
    stale = False
    for name, text in wanted.items():
        path = SOURCE / name
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if arguments.check:
            print(f"{name} is stale: run tests/tools/generate.py {fxbake}", file=sys.stderr)
            stale = True
        else:
            path.write_text(text, encoding="utf-8")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
