"""libfxbake through ctypes, from pixels to pixels, beside OpenCV in the same process."""
import sys
from functools import partial
from pathlib import Path

import cv2
import peers
from harness import THREADS, Array, Bench, median_ms

sys.path.append(str(Path(__file__).resolve().parents[1] / "library"))
from binding import HANDLE, Library  # noqa: E402


def bake(fxbake: Library, preset: HANDLE, mask: Array) -> None:
    source = fxbake.pixels(mask)
    job = fxbake.make("job_new", preset, source)
    image = fxbake.make("job_bake", job, "sdf")
    for kind, handle in (("image", image), ("job", job), ("input", source)):
        fxbake.call(f"{kind}_free", handle)


def draw(fxbake: Library, renderer: HANDLE) -> None:
    fxbake.call("image_free", fxbake.make("renderer_draw", renderer, 0.4))


def library(bench: Bench) -> None:
    fxbake = Library(str(bench.build / ".libs" / "libfxbake.so"))
    fxbake.call("context_set_threads", fxbake.context, THREADS)
    for size, least, most_ms in (256, 1.2, 2), (1024, 3, 8), (4096, 8, 150):
        mask = cv2.imread(bench.mask(size), cv2.IMREAD_GRAYSCALE)
        preset = fxbake.make("preset_parse", '{"textures": {"sdf": {}}}', None, [f"textures.sdf.spread={size // 32}"])
        ours = median_ms(partial(bake, fxbake, preset, mask))
        bench.versus(f"library: sdf {size}²", ours, peers.opencv_transform_ms(bench.mask(size)), "OpenCV",
                     least)
        job = fxbake.make("job_new", fxbake.make("preset_load", "burn", None), fxbake.pixels(mask))
        renderer = fxbake.make("renderer_new", job, 0, 0, 0, 0)
        bench.figure(f"library: a frame of burn {size}²", median_ms(partial(draw, fxbake, renderer)), "ms",
                     most=most_ms)
        for kind, handle in (("renderer", renderer), ("job", job)):
            fxbake.call(f"{kind}_free", handle)
