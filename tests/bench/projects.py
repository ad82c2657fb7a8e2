"""A project of many small sprites: what rules and pruning add, whether they are linear, and verifying it."""
import json
import os
import shutil
from pathlib import Path

import cv2
from atlases import sprite
from harness import Bench, cloud

FEW, MANY = 250, 1000


def write_project(seed: int, count: int) -> tuple[str, str]:
    """Gives a preset that extends burn, and one that extends that with a rule for each sprite."""
    cv2.imwrite("member.png", sprite(cloud(64, seed)))
    paths = [f"art{count}/{i % 20}/{i}a.png" for i in range(count)]
    for path in paths:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        shutil.copy("member.png", path)
    plain, ruled = f"plain{count}.json", f"ruled{count}.json"
    rules = [{"match": path, "set": {"textures.height.direction": i % 360}} for i, path in enumerate(paths)]
    Path(plain).write_text(json.dumps({"extends": "burn", "inputs": [f"art{count}"]}))
    Path(ruled).write_text(json.dumps({"extends": plain, "rules": rules}))
    return plain, ruled


def projects(bench: Bench) -> None:
    def bake(preset: str, *words: str) -> list[str]:
        return bench.command("bake", preset, *words, "-o", Path(preset).stem)

    def row(name: str, time: float, other: float, most: float) -> None:
        bench.figure(name, time / other, "x", most=most, note=f"{time:.0f} ms")

    few = write_project(bench.seed, FEW)[1]
    plain, ruled = write_project(bench.seed, MANY)
    whole, by_rule, fewer = bench.by_turns(*(bake(preset, "--force") for preset in (plain, ruled, few)), rounds=3)
    row(f"{MANY:,} sprites with a rule each, against none", by_rule, whole, 2.5)
    row(f"  each, against one of {FEW}", by_rule, fewer * MANY / FEW, 1.5)
    idle, pruning, idle_rules, one, verify = bench.by_turns(
        bake(plain), bake(plain, "--prune"), bake(ruled), bake(plain, f"art{MANY}/7/7a.png"),
        bench.command("verify", plain, "--baked", Path(plain).stem), rounds=3)
    row("  nothing to do, against baking", idle_rules, by_rule, 0.6)
    row("--prune with nothing to do, against no --prune", pruning, idle, 1.5)
    row("naming one sprite, against naming none", one, idle, 0.25)
    row("verify, against baking", verify, whole, 2.5)
