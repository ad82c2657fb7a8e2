"""The same jobs in other tools, timed inside this process, which spares them their start-up."""
import multiprocessing
import time

import cv2
from harness import THREADS, Array, median_ms


def opencv_distances(inside: Array, outside: Array) -> list[Array]:
    return [cv2.distanceTransform(side, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) for side in (inside, outside)]


def opencv_sides(mask: str) -> tuple[Array, Array]:
    inside = cv2.compare(cv2.imread(mask, cv2.IMREAD_GRAYSCALE), 127, cv2.CMP_GT)
    return inside, cv2.bitwise_not(inside)


def opencv_sdf(mask: str, output: str, spread: float) -> None:
    """OpenCV's fastest way to a 16-bit SDF: two exact transforms, one weighted sum, its default PNG settings."""
    depth, height = opencv_distances(*opencv_sides(mask))
    levels = 65535 / 2
    cv2.imwrite(output, cv2.addWeighted(height, levels / spread, depth, -levels / spread, levels, dtype=cv2.CV_16U))


def opencv_transform_ms(mask: str) -> float:
    sides = opencv_sides(mask)
    return median_ms(lambda: opencv_distances(*sides))


def opencv_share(masks: list[str], spread: float) -> float:
    cv2.setNumThreads(1)
    start = time.perf_counter()
    for mask in masks:
        opencv_sdf(mask, "peer_" + mask, spread)
    return 1000 * (time.perf_counter() - start)


def opencv_batch_ms(masks: list[str], spread: float) -> float:
    """One process for each core, each with its share of the masks."""
    with multiprocessing.get_context("spawn").Pool(THREADS) as pool:
        return max(pool.starmap(opencv_share, [(masks[i::THREADS], spread) for i in range(THREADS)], 1))


def copy_ms(sources: list[str], results: list[str]) -> float:
    """For a job without a peer: the time that OpenCV takes only to read its inputs and write its results."""
    pictures = [cv2.imread(result, cv2.IMREAD_UNCHANGED) for result in results]

    def copy() -> None:
        for source in sources:
            cv2.imread(source, cv2.IMREAD_UNCHANGED)
        for picture in pictures:
            cv2.imwrite("copy.png", picture)

    return median_ms(copy, 3)
