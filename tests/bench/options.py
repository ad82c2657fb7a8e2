"""Every command and option at three sizes, beside a peer or the time to read and write the same pictures."""
import glob
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import peers
from harness import Bench, median_ms
from scipy import ndimage

SIZES = (256, 1024, 4096)
ENDINGS = ("png", "jpg", "bmp", "webp", "tif")
ICON = ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
        '<path d="M12 21C-8 8 7-2 12 7 17-2 32 8 12 21"/></svg>')

# A job writes out.*; {n} is the size. Its first file operand is what the floor reads.
JOBS = (
    *(f"noise --size {{n}} --octaves 5 --kind {kind}" for kind in ("perlin", "simplex", "value", "cellular", "white")),
    "noise --size {n} --octaves 5 --warp 1",
    "noise --size {n} --range equalize",
    "sdf mask.png",
    "sdf mask.png --border wrap",
    "sdf mask.png --scale 0.25",
    "sdf mask.png --cells 4x4",
    "sdf mask.png -o out.exr",
    "sdf mask.png -o out.ktx2 --mipmaps",
    *(f"sdf sprite.{ending}" for ending in ENDINGS),
    "sdf icon.svg --size {n}",
    "height mask.png",
    "height mask.png --shape angular",
    "dissolve mask.png",
    "dissolve mask.png --pace raw",
    "dissolve mask.png --origin 0.5,0.3",
    "dissolve mask.png --keys key0.png,key1.png",
    "dissolve figure.glb --size {n}",
    *(f"render {effect} sprite.png --baked {effect} --progress 0.4" for effect in ("cloud", "burn", "roar")),
    *(f"render burn sprite.png --baked burn --frames 4 {layout}" for layout in ("", "--atlas", "--sheet")),
    "verify cloud sprite.png --baked cloud",
    "inspect cloud/sprite_sdf.png",
)


def draw_inputs(bench: Bench, size: int) -> None:
    mask = cv2.imread(bench.mask(size), cv2.IMREAD_GRAYSCALE)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
    shade = np.minimum(255, 60 + depth * 800 / size).astype(np.uint8)
    cv2.imwrite("mask.png", mask)
    cv2.imwrite("sprite.png", np.dstack([shade, shade, 255 - shade, mask]))
    Path("icon.svg").write_text(ICON, encoding="ascii")
    for ending in ENDINGS[1:]:
        cv2.imwrite(f"sprite.{ending}", np.dstack([mask] * 3))
    for i, share in enumerate((0.3, 0.6)):
        cv2.imwrite(f"key{i}.png", (depth > share * depth.max()).astype(np.uint8) * 255)
    for effect in ("cloud", "burn", "roar"):
        bench.fxbake("bake", effect, "sprite.png", "-o", effect, runs=1)


def floor_ms(words: list[str]) -> float:
    """OpenCV writes every result as a PNG, and one frame stands for each frame of an animation."""
    sources = [name for word in words for name in word.split(",") if name.endswith(ENDINGS)]
    sources += glob.glob(words[words.index("--baked") + 1] + "/*.png") if "--baked" in words else []
    frames = 4 if words[-4:-2] == ["--frames", "4"] else 1
    return peers.copy_ms([name for name in sources if name != "out.png"], ["out.png"] * frames * ("-o" in words))


def scipy_sdf() -> None:
    inside = cv2.imread("mask.png", cv2.IMREAD_GRAYSCALE) > 127
    distance = ndimage.distance_transform_edt(~inside) - ndimage.distance_transform_edt(inside)
    cv2.imwrite("peer.png", np.clip(32768 + 256 * distance, 0, 65535).astype(np.uint16))


def numpy_pace() -> None:
    """Only the ranking, of an SDF that is already baked."""
    values = cv2.imread("cloud/sprite_sdf.png", cv2.IMREAD_UNCHANGED)
    ranks = np.cumsum(np.bincount(values.ravel(), cv2.imread("mask.png", cv2.IMREAD_GRAYSCALE).ravel()))
    cv2.imwrite("peer.png", (ranks * 65535 / ranks[-1]).astype(np.uint16)[values])


def options(bench: Bench) -> None:
    subprocess.run(bench.command("init", "burn-mesh"), check=True)
    for size in SIZES:
        draw_inputs(bench, size)
        for job in JOBS:
            words = job.format(n=size).replace("figure", "samples/figure").split()
            words += ["-o", "out.png"] * ("-o" not in words and words[0] not in ("verify", "inspect"))
            ours = bench.fxbake(*words)
            bench.versus(f"{size}: {job.replace(' --size {n}', '')}", ours, floor_ms(words), "read and write")
        gradient = ["convert", "-size", f"{size}x{size}", "gradient:", "-depth", "16", "peer.png"]
        rivals: tuple[tuple[str, str, Callable[[], object]], ...] = (
            ("sdf", "scipy", scipy_sdf),
            ("dissolve", "numpy's ranking", numpy_pace),
            ("height", "ImageMagick", partial(subprocess.run, gradient, check=True)),
        )
        for command, name, rival in rivals:
            ours = bench.fxbake(command, "mask.png", "-o", "out.png")
            bench.versus(f"{size}: {command} mask.png", ours, median_ms(rival, 1 if size > 1024 else 3), name)
