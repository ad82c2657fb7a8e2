"""Frames a second at 1080p, and the same frames from the exported shaders under Mesa's llvmpipe."""
import json
import os
import statistics
import subprocess
from pathlib import Path

import cv2
import numpy as np
from atlases import FRAMES as REGIONS
from atlases import draw_atlas
from harness import THREADS, Bench, cloud

WIDTH, HEIGHT = 1920, 1080
FRAMES = 24
RUNS = 3
LEAST_FPS = {"burn-mesh": 60, "roar": 100}


def draw_inputs(seed: int) -> None:
    layers = [cv2.resize(cloud(2048, seed + i), (WIDTH, HEIGHT)) for i in range(4)]
    cv2.imwrite("sprite.png", np.dstack(layers))
    cv2.imwrite("screen.png", np.dstack(layers[:3]))


def frame_ms(bench: Bench, *job: object) -> tuple[float, float]:
    """Milliseconds for drawing one frame, and for encoding it."""
    command = bench.command("render", *job, "--frames", FRAMES, "-o", "frame%d.png", "--force", "--json")
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS)]
    draw, encode = (statistics.median(run[key] for run in runs) for key in ("draw_seconds", "encode_seconds"))
    return 1000 * draw / FRAMES, 1000 * encode / FRAMES


def llvmpipe_ms(bench: Bench, preset: str, source: str) -> float:
    folder = f"export_{preset}"
    bench.fxbake("export", preset, source, "--engine", "glsl", "-o", folder, runs=1)
    look = Path(folder, f"{preset}_effect", "look.json")
    subject = source if preset == "roar" else 0
    command = [str(part) for part in (bench.build / "run-shader", WIDTH, HEIGHT, FRAMES, "-", look, subject)]
    env = {**os.environ, "GALLIUM_DRIVER": "llvmpipe", "LP_NUM_THREADS": str(THREADS)}
    return statistics.median(float(subprocess.check_output(command, env=env)) for _ in range(RUNS))


def render_atlas(bench: Bench) -> None:
    """Nearly all of this is baking the maps, and measuring each region's clock."""
    draw_atlas(bench.seed)
    still = bench.command("render", "burn", "atlas.png", "--progress", 0.5, "-o", "frame.png", "--force")
    bake = bench.command("bake", "burn", "atlas.png", "-o", "atlas_maps", "--force")
    ours, baking = bench.by_turns(still, bake, rounds=RUNS)
    title = f"a frame of an atlas of {REGIONS} regions, against baking it"
    bench.figure(title, ours / baking, "x", most=5, note=f"{ours:.0f} ms")


def render(bench: Bench) -> None:
    draw_inputs(bench.seed)
    inputs: dict[str, list[str]] = {
        "cloud": ["sprite.png"], "burn": ["sprite.png"], "roar": ["screen.png"], "burn-mesh": []}
    for preset, source in inputs.items():
        folder = f"baked_{preset}"
        bench.fxbake("bake", preset, *source, "-o", folder, runs=1)
        job = (preset, *source, "--baked", folder, "--size", f"{WIDTH}x{HEIGHT}")
        draw, encode = frame_ms(bench, *job)
        bench.figure(f"{preset} 1080p", 1000 / draw, "fps", LEAST_FPS.get(preset, 0), note=f"{draw:.1f} ms")
        bench.figure("  with PNG encoding", 1000 / (draw + encode), "fps", note=f"{draw + encode:.1f} ms")
        if source and (bench.build / "run-shader").exists():
            bench.versus("  the exported shader", draw, llvmpipe_ms(bench, preset, source[0]), "llvmpipe", 2)
        elif source:
            print("  llvmpipe is left out: run-shader needs EGL")
    render_atlas(bench)


def write_torus(path: str, side: int) -> None:
    """An upright ring of 2 * side² triangles."""
    around, across = (2 * np.pi * index.ravel() / side for index in np.indices((side, side)))
    reach = 1 + 0.4 * np.cos(across)
    corner = 1 + np.arange(side * side).reshape(side, side)
    quad = [np.roll(corner, shift, (0, 1)).ravel() for shift in ((0, 0), (-1, 0), (-1, -1), (0, -1))]
    with open(path, "w", encoding="ascii") as file:
        points = np.stack([reach * np.cos(around), reach * np.sin(around), 0.4 * np.sin(across)], axis=1)
        np.savetxt(file, points, "v %.6f %.6f %.6f")
        np.savetxt(file, np.stack(quad, axis=1), "f %d %d %d %d")


def meshes(bench: Bench) -> None:
    for side in (71, 354, 707):
        write_torus("torus.obj", side)
        job = ("burn-mesh", "torus.obj", "--size", f"{WIDTH}x{HEIGHT}", "--dry-run")
        still = ("render", *job, "--progress", 0.5, "-o", "frame.png")
        note = f"one frame from the file {bench.fxbake(*still, runs=3):.0f} ms, {bench.peak_bytes(*still) >> 20} MiB"
        bench.figure(f"burn-mesh 1080p, {2 * side * side:,} triangles", frame_ms(bench, *job)[0], "ms", note=note)
