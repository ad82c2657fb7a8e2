"""What finding a shape, and smoothing a hard one, add to a bake."""
import cv2
import numpy as np
from harness import Array, Bench


def shapes(bench: Bench) -> None:
    for size in (256, 1024, 4096):
        mask = cv2.imread(bench.mask(size), cv2.IMREAD_GRAYSCALE)
        cover = mask[..., None] / 255
        pictures: dict[str, tuple[Array, tuple[str, ...]]] = {
            "a grey mask": (mask, ("--channel", "luma", "--invert", "false")),
            "a sprite": (np.dstack([mask, mask // 2, 255 - mask, mask]), ("--channel", "alpha")),
            "ink on paper": (cover * (140, 40, 30) + (1 - cover) * (200, 225, 235), ("--channel", "luma", "--invert")),
        }
        for name, (pixels, told) in pictures.items():
            cv2.imwrite("shape.png", pixels.astype(np.uint8))
            job = ("bake", "cloud", "shape.png", "-o", "shape", "--force")
            told += ("--threshold", "0.5", "--specks", "keep")
            found, given = bench.by_turns(bench.command(*job), bench.command(*job, *told))
            bench.figure(f"{size}: {name}, against a named channel", found / given, "x", most=1.1,
                         note=f"{found:.1f} ms")
        cv2.imwrite("hard.png", (mask > 127).astype(np.uint8) * 255)
        smooth, stairs = bench.by_turns(*(bench.command("sdf", "hard.png", "-o", "out.png", "--edges", edges)
                                          for edges in ("smooth", "pixels")))
        bench.figure(f"{size}: a hard mask, against --edges pixels", smooth / stairs, "x", most=1.5,
                     note=f"{smooth:.1f} ms")
