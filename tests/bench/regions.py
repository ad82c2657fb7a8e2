"""Finding regions in each way, and resizing, verifying and drawing a sheet of many frames."""
import json
import subprocess
from pathlib import Path

import cv2
import numpy as np
from atlases import FRAMES, draw_atlas, sprite
from harness import Bench, cloud

CELL = 32
FINDERS: dict[str, tuple[object, ...]] = {
    "JSON": ("--regions", "listed.json"), "XML": ("--regions", "listed.xml"),
    "Unity's slices": ("--regions", "listed.meta"), "islands": ("--regions", "islands")}


def draw_sheet(seed: int, across: int) -> None:
    """A square grid of small frames, with a description of it in each format."""
    frames = [np.pad(cloud(CELL - 2, seed + i), 1) for i in range(64)]
    cv2.imwrite("grid.png", sprite(np.block([[frames[(row * 7 + column) % 64] for column in range(across)]
                                             for row in range(across)])))
    places = list(enumerate((x * CELL, y * CELL) for y in range(across) for x in range(across)))
    Path("listed.json").write_text(json.dumps({"frames": {
        f"f{i}": {"frame": {"x": x, "y": y, "w": CELL, "h": CELL}} for i, (x, y) in places}}))
    Path("listed.xml").write_text("<TextureAtlas>{}</TextureAtlas>".format("\n".join(
        f'<SubTexture name="f{i}" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>' for i, (x, y) in places)))
    Path("listed.meta").write_text("TextureImporter:\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n" + "".join(
        f"    - name: f{i}\n      rect: {{x: {x}, y: {y}, width: {CELL}, height: {CELL}}}\n" for i, (x, y) in places))


def sheets(bench: Bench) -> None:
    job = ("bake", "burn", "grid.png", "-o", "grid", "--force")
    grid = (*job, "--cell-size", CELL)
    each = []
    for across in 128, 32:
        draw_sheet(bench.seed, across)
        plain, *times = bench.by_turns(bench.command(*grid), *(bench.command(*job, *flags)
                                                               for flags in FINDERS.values()), rounds=3)
        for name, time in zip(FINDERS, times):
            bench.figure(f"{across ** 2:,} frames from {name}, against a grid", time / plain, "x", most=1.6,
                         note=f"{time:.0f} ms")
        each.append(plain / across ** 2)
    bench.figure("a frame of 16,384, against one of 1,024", each[0] / each[1], "x", most=1.5)
    for flags, most in (("--scale", "0.5"), 6), (("--format", "dds", "--mipmaps"), 9), (("--budget", "small"), 16):
        time = bench.fxbake(*grid, *flags, runs=3)
        bench.figure(f"1,024 frames: {' '.join(flags)}, against exact", time / plain, "x", most=most,
                     note=f"{time:.0f} ms")
    bench.fxbake(*grid, runs=1)
    time = bench.fxbake("verify", "burn", "grid.png", "--baked", "grid", "--cell-size", CELL, runs=3)
    bench.figure("1,024 frames: verify, against baking", time / plain, "x", most=3.5, note=f"{time:.0f} ms")


def unchanged(bench: Bench) -> None:
    Path("unchanged").mkdir()
    for i in range(1000):
        cv2.imwrite(f"unchanged/{i}a.png", cloud(64, bench.seed + i))
    jobs = [bench.command("sdf", "unchanged", "-o", f"unchanged_{word}", "--regions", word)
            for word in ("auto", "none")]
    for job in jobs:
        subprocess.run(job, check=True)
    looking, blind = bench.by_turns(*jobs)
    bench.figure("1,000 masks up to date, against --regions none", looking / blind, "x", most=1.3,
                 note=f"{looking:.1f} ms")


def regions(bench: Bench) -> None:
    unchanged(bench)
    sheets(bench)
    draw_atlas(bench.seed)
    render = ("render", "burn", "atlas.png", "--progress", 0.5, "-o", "frame.png", "--dry-run")
    bench.figure(f"{FRAMES} frames: bake in memory and draw the sheet", bench.fxbake(*render, runs=1), "ms", most=2000,
                 note=f"{bench.peak_bytes(*render) >> 20} MiB")
