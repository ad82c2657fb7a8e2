"""Reading each picture format, against the same sprite in PNG, and beside OpenCV's decoder alone."""
from functools import partial
from pathlib import Path

import cv2
from atlases import sprite
from harness import Bench, median_ms
from options import ICON
from PIL import Image


def save_formats(bench: Bench, size: int) -> dict[str, str]:
    mask = cv2.imread(bench.mask(size), cv2.IMREAD_GRAYSCALE)
    cv2.imwrite("read.png", sprite(mask))
    cv2.imwrite("lossless.webp", sprite(mask))
    cv2.imwrite("lossy.webp", sprite(mask), [cv2.IMWRITE_WEBP_QUALITY, 80])
    cv2.imwrite("read.tif", sprite(mask))
    Image.fromarray(mask).save("read.gif")
    return {"lossless WebP": "lossless.webp", "lossy WebP": "lossy.webp", "LZW TIFF": "read.tif", "GIF": "read.gif"}


def formats(bench: Bench) -> None:
    """At 256² the cost is that of loading the format's library."""
    Path("icon.svg").write_text(ICON, encoding="ascii")
    for size, most in (256, 2.5), (2048, 2):
        files = save_formats(bench, size)
        job = partial(bench.command, "sdf", "-o", "out.png", "--force")
        png, drawn, *times = bench.by_turns(job("read.png"), job("icon.svg", "--size", size),
                                            *map(job, files.values()), rounds=7)
        for (name, path), time in zip(files.items(), times):
            peer = "" if name == "GIF" else f"; OpenCV only decodes it in {median_ms(partial(cv2.imread, path), 3):.1f}"
            bench.figure(f"{size}: sdf from {name}, against PNG", time / png, "x", most=most,
                         note=f"{time:.1f} ms{peer}")
        bench.figure(f"{size}: sdf from SVG, beyond PNG", drawn - png, "ms", most=40, note=f"{drawn:.1f} ms")
