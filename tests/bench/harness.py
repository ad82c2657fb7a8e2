"""What the benchmark's sections share: inputs drawn from a seed, timers and the table."""
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Array = Any
THREADS = 2


def cloud(size: int, seed: int) -> Array:
    """Coverage, 0..255, of an anti-aliased fractal cloud with detail down to four pixels."""
    random = np.random.default_rng(seed)
    axis = np.linspace(-1, 1, size, dtype=np.float32)
    field = 0.68 - np.hypot(axis[None, :], axis[:, None])
    cells, amplitude = 4, 0.16
    while cells <= size // 4:
        octave = random.standard_normal((cells, cells), np.float32)
        field += amplitude * cv2.resize(octave, (size, size), interpolation=cv2.INTER_CUBIC)
        cells, amplitude = cells * 2, amplitude / 2
    slope = np.hypot(*np.gradient(field)) + 1e-9
    return np.round(255 * np.clip(0.5 + field / slope, 0, 1)).astype(np.uint8)


def median_ms(work: Callable[[], object], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


@dataclass
class Bench:
    """Runs in a scratch folder, which is the working one."""

    build: Path
    isa: str
    seed: int
    missed: int = 0

    def mask(self, size: int) -> str:
        path = f"cloud{size}.png"
        if not os.path.exists(path):
            cv2.imwrite(path, cloud(size, self.seed))
        return path

    def command(self, *args: object, threads: int = THREADS) -> list[str]:
        return [str(self.build / "fxbake"), *map(str, args), "--quiet", "--isa", self.isa, "--threads", str(threads)]

    def fxbake(self, *args: object, threads: int = THREADS, runs: int = 7) -> float:
        """Milliseconds for the whole process."""
        command = self.command(*args, threads=threads)
        return median_ms(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), runs)

    def by_turns(self, *commands: list[str], rounds: int = 21) -> list[float]:
        """Milliseconds for each. They take turns, so that a machine whose speed drifts slows them alike."""
        times = [[median_ms(partial(subprocess.run, command, check=True), 1) for command in commands]
                 for _ in range(rounds)]
        return [statistics.median(own) for own in zip(*times)]

    def peak_bytes(self, *args: object) -> int:
        """Through time(1), since a child of this process would count this process's memory."""
        done = subprocess.run(["time", "-f", "%M", *self.command(*args)], check=True, capture_output=True)
        return 1024 * int(done.stderr.split()[-1])

    def kernel(self, *args: object, threads: int = THREADS) -> float:
        command = [str(self.build / "bench-kernels"), self.isa, *map(str, args)]
        return float(subprocess.check_output(command, env={**os.environ, "OMP_NUM_THREADS": str(threads)}))

    def figure(self, name: str, value: float, unit: str, least: float = 0, most: float = 0, note: str = "") -> None:
        """Prints a row, and counts it if it misses its target."""
        target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
        missed = value < least or 0 < most < value
        self.missed += missed
        print(f"{name:60} {value:8.2f} {unit:6} {target:14} {'MISSED ' * missed}{note}", flush=True)

    def versus(self, name: str, ours: float, theirs: float, peer: str, least: float = 0) -> None:
        self.figure(name, theirs / ours, "x", least, note=f"{ours:.1f} ms; {peer} {theirs:.1f} ms")
