"""What the command-line tests share: running fxbake, drawing masks and reading textures back."""
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
FXBAKE = str(Path(os.environ.get("FXBAKE", SOURCE / "build" / "fxbake")).resolve())


def run(*args, status=0, **options):
    """Runs fxbake and checks its exit status, unless `status` is None. Skips if the build lacks a library for it."""
    done = subprocess.run([FXBAKE, *map(str, args)], capture_output=True, text=True, timeout=300, **options)
    if status is not None and done.returncode != status and re.search(r"this build .* without", done.stderr):
        pytest.skip(done.stderr.strip())
    assert status is None or done.returncode == status, f"exit {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def peak_memory(*args, status=0):
    """In MiB, with what fxbake said. A child starts with its parent's peak, so a bare Python goes between."""
    script = ("import os, sys; out = os.dup(1); os.dup2(2, 1); "
              "_, status, use = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0); "
              "os.write(out, b'%d' % use.ru_maxrss); sys.exit(os.waitstatus_to_exitcode(status))")
    options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    done = subprocess.run([sys.executable, "-S", "-c", script, FXBAKE, *map(str, args), "--threads", "2"],
                          capture_output=True, text=True, timeout=300, env={**os.environ, "ASAN_OPTIONS": options})
    assert done.returncode == status, done.stderr
    return int(done.stdout) / 1024, done.stderr


def extra_memory(*args, status=0):
    """peak_memory, less what it takes only to start: about 5 MiB, or 30 with the sanitizers."""
    memory, said = peak_memory(*args, status=status)
    return memory - peak_memory("--version")[0], said


def is_sanitized():
    return b"__asan_init" in Path(FXBAKE).read_bytes()


def corpus(folder):
    """The files in one folder of the corpus, as test parameters that skip when it is absent."""
    root = os.environ.get("FXBAKE_CORPUS")
    if not root:
        return [pytest.param(None, marks=pytest.mark.skip(reason="FXBAKE_CORPUS is not set"))]
    files = sorted(path for path in (Path(root) / folder).iterdir() if path.is_file() and path.suffix)
    return [pytest.param(path, id=path.name) for path in files]


def centres(width, height=None):
    """x and y of every pixel's centre, from the top left."""
    return np.meshgrid(np.arange(width) + 0.5, np.arange(height or width) + 0.5)


def disc(size=64, radius=20, centre=None):
    """Coverage of an anti-aliased disc."""
    x, y = centres(size)
    cx, cy = centre or (size / 2, size / 2)
    return np.clip(0.5 + radius - np.hypot(x - cx, y - cy), 0, 1)


def save(path, values):
    """Writes values in 0..1, grey or with channels last, as an 8-bit picture."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.round(np.asarray(values, float) * 255).astype(np.uint8)).save(path)
    return path


def load(path):
    """A PNG's samples in 0..1, through Pillow."""
    with Image.open(path) as image:
        return np.asarray(image, float) / (65535 if image.mode.startswith("I") else 255)


def record(path):
    with Image.open(path) as image:
        return json.loads(image.info["fxbake"])


def write_preset(path, textures, **keys):
    Path(path).write_text(json.dumps({"textures": textures, **keys}))
    return path


def isas():
    """The instruction sets that this processor has."""
    names = ("baseline", "avx2", "avx512")
    return [name for name in names if run("init", "--isa", name, status=None).returncode == 0]


def pace_error(values, coverage):
    """The most by which the share of a sprite that is gone differs from progress."""
    order = np.argsort(values, axis=None)
    gone = np.concatenate([[0], np.cumsum(coverage.ravel()[order])]) / coverage.sum()
    progress = np.linspace(0, 1, 501)
    return abs(gone[np.searchsorted(values.ravel()[order], progress, side="right")] - progress).max()


def tree_of(folder):
    """The bytes of every file below a folder, by its path there."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*")
            if path.is_file()}
