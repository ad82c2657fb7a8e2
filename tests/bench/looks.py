"""The textures of the built-in looks: each preset against burn, blue noise, and normal and flow maps."""
import json
from pathlib import Path

import cv2
import numpy as np
from atlases import sprite
from harness import Bench, median_ms

PRESETS = ("paper", "dust", "frost", "pixel", "wipe")


def opencv_normals(source: str) -> None:
    heights = cv2.imread(source, cv2.IMREAD_UNCHANGED).astype(np.float32)
    slopes = [cv2.Sobel(heights, cv2.CV_32F, *axis, ksize=1, scale=1 / 512) for axis in ((0, 1), (1, 0))]
    length = cv2.sqrt(slopes[0] ** 2 + slopes[1] ** 2 + 1)
    normals = cv2.merge([1 / length, slopes[0] / length, -slopes[1] / length])
    cv2.imwrite("peer.png", (normals * 32767 + 32767).astype(np.uint16))


def looks(bench: Bench) -> None:
    for size in (256, 2048):
        cv2.imwrite("look.png", sprite(cv2.imread(bench.mask(size), cv2.IMREAD_GRAYSCALE)))
        burn, *times = bench.by_turns(*(bench.command("bake", preset, "look.png", "-o", f"look_{preset}", "--force")
                                        for preset in ("burn", *PRESETS)), rounds=5)
        for preset, time in zip(PRESETS, times):
            bench.figure(f"{size}: bake {preset}, against burn", time / burn, "x", most=2, note=f"{time:.1f} ms")
    bench.fxbake("noise", "--size", 2048, "-o", "heights.png", runs=1)
    theirs = median_ms(lambda: opencv_normals("heights.png"), 3)
    for name, flow in ("normal", False), ("flow", True):
        Path("slope.json").write_text(json.dumps({"textures": {"normal": {"source": "heights.png", "flow": flow}}}))
        ours = bench.fxbake("bake", "slope.json", "-o", "slope", "--force", runs=5)
        bench.versus(f"a {name} map of a 2048² picture", ours, theirs, "OpenCV's normals", 2)
    small, large = (bench.kernel("blue", side, threads=1) * 1e6 / side ** 2 for side in (512, 2048))
    bench.figure("blue noise 512², one thread", small, "ns/px", most=60)
    bench.figure("blue noise 2048², one thread", large, "ns/px", most=100)
