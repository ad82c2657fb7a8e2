"""Times fxbake beside its peers, and exits with 1 if a target is missed. `make bench` runs it."""
import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import peers
from atlases import atlases
from budget import budget
from export import export
from formats import formats
from godot2d import godot2d
from harness import THREADS, Bench, cloud, median_ms
from library import library
from looks import looks
from options import options
from projects import projects
from regions import regions
from render import meshes, render
from shapes import shapes
from tune import tune


def sdf(bench: Bench) -> None:
    # A short job runs more often: in a virtual machine its first runs may wait for the host's pages.
    for size, least, runs in ((256, 0, 41), (1024, 6, 41), (4096, 10, 7)):
        mask = bench.mask(size)
        for spread in (size // 32, size // 2):
            name = f"sdf {size}², spread {spread}"
            theirs = median_ms(lambda: peers.opencv_sdf(mask, "peer.png", spread), runs)
            ours = bench.fxbake("sdf", mask, "-o", "sdf.png", "--spread", spread, "--force", runs=runs)
            bench.versus(name, ours, theirs, "OpenCV", least)
            size_ratio = os.path.getsize("sdf.png") / os.path.getsize("peer.png")
            bench.figure("  file size", size_ratio, "x", most=1.25 * bool(least))
    transform = peers.opencv_transform_ms(mask)
    for spread in (128, 2048):
        ours = bench.kernel("transform", mask, spread)
        bench.versus(f"transform 4096², spread {spread}", ours, transform, "OpenCV", 8)
    peak = bench.peak_bytes("sdf", mask, "-o", "sdf.png", "--spread", 2048, "--force")
    bench.figure("peak memory 4096², spread 2048", peak / 4096**2, "B/px", most=12)
    ours = bench.fxbake("bake", "cloud", mask, "-o", "out", "--force")
    bench.versus("bake cloud 4096²", ours, theirs, "OpenCV's SDF", 1)
    for picture in ("sprite.jpg", "sprite.bmp"):
        cv2.imwrite(picture, cv2.imread(mask, cv2.IMREAD_COLOR))
        ours = bench.fxbake("sdf", picture, "-o", "sdf.png", "--force")
        bench.versus(f"sdf {picture} 4096²", ours, peers.copy_ms([picture], ["sdf.png"]), "OpenCV's read and write", 3)


def noise(bench: Bench) -> None:
    ours, theirs = (bench.kernel(kind, 1024, threads=1) for kind in ("perlin", "stb_perlin"))
    bench.versus("Perlin 1024², five octaves, one thread", ours, theirs, "stb_perlin", 60)
    theirs = bench.kernel("stb_perlin", 2048, threads=1)
    for kind, target in ("simplex", 27), ("cellular", 16), ("cellular:edges", 12), ("cellular:flat", 12):
        ours = bench.kernel(kind, 2048, threads=1)
        bench.versus(f"{kind} 2048², five octaves, one thread", ours, theirs, "stb_perlin", target)


def batch(bench: Bench) -> None:
    masks = [f"batch/{i:04}.png" for i in range(1000)]
    for folder in ("batch", "peer_batch"):
        os.mkdir(folder)
    for i, mask in enumerate(masks):
        cv2.imwrite(mask, cloud(256, bench.seed + i))
    Path("sdf.json").write_text('{"textures": {"sdf": {"type": "sdf", "spread": 16}}}')
    job = ("bake", "sdf.json", "batch", "-o", "batch_out")
    ours = bench.fxbake(*job, "--force", runs=3)
    theirs = sorted(peers.opencv_batch_ms(masks, 16) for _ in range(3))[1]
    bench.versus("1,000 masks of 256²", ours, theirs, "OpenCV", 5)
    bench.versus("  again, with nothing to do", bench.fxbake(*job), ours, "baking", 5)
    cv2.imwrite("dot.png", cloud(16, bench.seed))
    ours = bench.fxbake("sdf", "dot.png", "-o", "dot_sdf.png", runs=101)
    bench.figure("start-up: a 16² mask to a file", ours, "ms", most=2)


def threads(bench: Bench) -> None:
    mask = bench.mask(4096)
    jobs: dict[str, tuple[object, ...]] = {
        "sdf": ("sdf", mask, "-o", "out.png", "--spread", 2048),
        "dissolve": ("dissolve", mask, "-o", "out.png"),
        "noise": ("noise", "--size", 4096, "-o", "out.png"),
        "bake cloud": ("bake", "cloud", mask, "-o", "out"),
    }
    counts = [count for count in (1, 2, 4, 8, 16) if count <= max(2, len(os.sched_getaffinity(0)))]
    for name, job in jobs.items():
        one, *others = bench.by_turns(*(bench.command(*job, "--force", threads=count) for count in counts))
        for count, time in zip(counts[1:], others):
            bench.versus(f"{name} 4096², {count} threads", time, one, "one thread", 1.7 * (count == 2))


def awkward(bench: Bench) -> None:
    random = np.random.default_rng(bench.seed)
    line = np.arange(16384) // 37 % 2 * 255
    masks = {
        "checkerboard 4096²": (np.indices((4096, 4096)).sum(axis=0) % 2 * 255, 4096),
        "white noise 4096²": (random.integers(0, 256, (4096, 4096)), 4096),
        "16384x1": (line[None, :], 128),
        "1x16384": (line[:, None], 128),
    }
    for name, (pixels, side) in masks.items():
        cv2.imwrite("awkward.png", pixels.astype(np.uint8))
        ours, usual = (bench.fxbake("sdf", mask, "-o", "out.png") for mask in ("awkward.png", bench.mask(side)))
        bench.figure(f"sdf {name}, against a cloud", ours / usual, "x", most=3, note=f"{ours:.1f} ms")
    huge, usual = (bench.fxbake("sdf", bench.mask(side), "-o", "out.png", "--force", runs=3) for side in (16384, 4096))
    bench.figure("sdf 16384², a pixel against one of 4096²", huge / usual / 16, "x", most=1.5, note=f"{huge:.0f} ms")
    times = []
    for count in (1000, 10000):
        os.mkdir(f"many{count}")
        for i in range(count):
            shutil.copy(bench.mask(64), f"many{count}/{i}.png")
        times.append(bench.fxbake("sdf", f"many{count}", "-o", f"many{count}_out", "--force", runs=3))
    each = times[1] / times[0] / 10
    bench.figure("10,000 masks, each against one of 1,000", each, "x", most=1.5, note=f"{times[1]:.0f} ms")


SECTIONS: dict[str, Callable[[Bench], None]] = {
    section.__name__: section
    for section in (sdf, noise, batch, threads, awkward, shapes, formats, atlases, regions, projects, looks, library,
                    render, meshes, export, budget, godot2d, tune, options)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds fxbake and bench-kernels")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
    parser.add_argument("--isa", default="auto")
    parser.add_argument("--seed", type=int, default=1, help="draws other inputs")
    arguments = parser.parse_intermixed_args()
    bench = Bench(arguments.build.resolve(), arguments.isa, arguments.seed)
    cv2.setNumThreads(THREADS)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in arguments.sections or SECTIONS:
            SECTIONS[name](bench)
    print(f"{bench.missed} targets missed")
    return int(bench.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
