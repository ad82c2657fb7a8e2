"""Sprites in a real Godot, which GODOT names. It needs Xvfb, and draws with whatever GPU that gives."""
import os
import statistics
import sys
from pathlib import Path
from typing import Any

import numpy as np
from harness import Bench

ROUNDS = 5
FRAME = (72, 96)
LOOKS: dict[str, dict[str, object]] = {
    "minimal": {}, "burn": {"look": "hard"}, "cloud": {"look": "soft"}, "embers": {"look": "fire"}}
PLAYS: dict[str, dict[str, object]] = {
    "play": {}, "play from a hit point": {"hit": True}, "play, never exported": {"sheet": "other/stranger.png"}}


def crowd(**settings: object) -> dict[str, object]:
    return {"count": 200, "columns": 20, "scale": 1, **settings}


def godot2d(bench: Bench) -> None:
    if not os.environ.get("GODOT"):
        print("godot2d: left out, as GODOT is not set")
        return
    os.environ["FXBAKE"] = str(bench.build / "fxbake")
    sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ("godot", "cli")]
    engine, shots = __import__("engine"), __import__("shots")
    project = shots.game(Path.cwd())
    # They take turns, so that a machine whose speed drifts slows them alike.
    crowds = {f"{name}{turn}": crowd(frames=8, **look) for turn in range(ROUNDS) for name, look in LOOKS.items()}
    crowds |= {name: crowd(look="fire", timed=True, **start) for name, start in PLAYS.items()}
    for mode in engine.RENDERERS:
        result = project.run("crowd.gd", mode, {"crowds": crowds})
        title = f"Godot, {mode.renderer}"
        minimal = frame_ms(result, "minimal")
        for name, most in ("burn", 1.5), ("cloud", 1.5), ("embers", 0):
            ours = frame_ms(result, name)
            bench.figure(f"{title}: 200 sprites, {name} / minimal", ours / minimal, "x", most=most,
                         note=f"{ours:.1f} ms; minimal {minimal:.1f} ms")
        bench.figure(f"{title}: 200 sprites, burn", result["burn0"], "calls", most=10)
        bench.figure(f"{title}: 200 sprites, embers", result["embers0"], "calls", most=12)
        for name in PLAYS:
            bench.figure(f"{title}: {name}", statistics.median(result[f"{name}.play"]), "ms", most=1)
    large_exports(bench, engine, shots)


def large_exports(bench: Bench, engine: Any, shots: Any) -> None:
    width, height = FRAME
    poses = [shots.figure(pose)[:height, :width] for pose in range(4)]
    atlas, many = engine.Project(Path("atlas")), engine.Project(Path("many"))
    shots.save(atlas / "art/0.png", np.tile(np.vstack(poses), (10, 50, 1)))
    shots.describe(atlas / "art/0.json", [{"frame": shots.box(i % 50 * width, i // 50 * height, *FRAME)}
                                          for i in range(2000)])
    for i in range(1000):
        shots.save(many / f"art/{i}.png", np.roll(poses[i % 4], (i // 4 % 16, i // 64), (0, 1)))
    for name, project in ("2,000 regions", atlas), ("1,000 sprites", many):
        taken = bench.fxbake("export", "burn", project / "art", "-o", project / "fx", "--force", runs=1)
        bench.figure(f"Godot: export of {name}", taken, "ms")
        project.import_files()
        asked = {"effect": "res://fx/burn_effect.tres", "picture": "res://art/0.png", "size": FRAME}
        result = project.run("loading.gd", engine.COMPATIBILITY, asked)
        bench.figure(f"Godot: load of {name}", result["load"], "ms")
        bench.figure(f"Godot: first play of {name}", result["play"], "ms")


def frame_ms(result: Any, name: str) -> float:
    return float(statistics.median(time for turn in range(ROUNDS) for time in result[f"{name}{turn}.frames"]))
