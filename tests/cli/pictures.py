"""What the tests of picture formats share: other readers, and finding what fxbake has read."""
import json
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from support import extra_memory, run, write_preset

ART = np.random.default_rng(1).integers(0, 256, (21, 35, 4), np.uint8) // 64 * 85
ART[5:9, 3:30] = ART[5, 3]  # something for run-length coding to do
needs_oiiotool = pytest.mark.skipif(not shutil.which("oiiotool"), reason="oiiotool is not installed")


def oiiotool(*args):
    return subprocess.run(["oiiotool", "--no-autopremult", *map(str, args)], check=True, capture_output=True,
                          text=True).stdout


def read_with_oiiotool(path):
    rows = re.findall(r"Pixel \((\d+), (\d+)\): (?:[\d ]+ \()?([^)\n]+)", oiiotool("--dumpdata", path))
    values = np.array([row[2].split() for row in rows], float)
    return values.reshape(int(rows[-1][1]) + 1, int(rows[-1][0]) + 1, -1)


def read_with_ktx_parse(path):
    script = """
        const {pathToFileURL} = require('url');
        import(pathToFileURL(require.resolve('ktx-parse'))).then(ktx => {
            const file = ktx.read(require('fs').readFileSync(process.argv[1]));
            const hex = (key, it) => it instanceof Uint8Array ? Buffer.from(it).toString('hex') : it;
            console.log(JSON.stringify(file, hex));
        });"""
    if not shutil.which("node") or subprocess.run(["node", "-e", "require.resolve('ktx-parse')"],
                                                  capture_output=True).returncode:
        pytest.skip("npm's ktx-parse is not on NODE_PATH")
    return json.loads(subprocess.run(["node", "-e", script, path], check=True, capture_output=True).stdout)


def ktx2_levels(path, kind="<f4"):
    data = Path(path).read_bytes()
    width, height, _, _, _, count = struct.unpack_from("<6I", data, 20)
    places = [struct.unpack_from("<2Q", data, 80 + 24 * level) for level in range(count)]
    return [np.frombuffer(data[at:at + size], kind).reshape(max(height >> i, 1), max(width >> i, 1), -1)
            for i, (at, size) in enumerate(places)]


def assert_reads_as(path, wanted, within=0.0):
    """Compares every pixel's luminance, and every channel's mean, with values in 0..1."""
    wanted = np.atleast_3d(wanted)
    colors = wanted[..., :3] if wanted.shape[2] > 2 else wanted[..., :1].repeat(3, 2)
    alpha = wanted[..., -1].mean() if wanted.shape[2] % 2 == 0 else 1
    facts = json.loads(run("inspect", path, "--json").stdout)["files"][0]
    means = [channel["mean"] for channel in facts["statistics"].values()]
    found = (means[:3] if len(means) > 2 else means[:1] * 3) + [means[-1] if len(means) % 2 == 0 else 1]
    assert found == pytest.approx([*colors.mean((0, 1)), alpha], abs=within + 1e-5)

    luminance = colors @ [0.2126, 0.7152, 0.0722]
    shown = colors[wanted[..., -1] > 1 / 8] if alpha < 1 else None
    in_alpha = shown is not None and (not shown.size or np.ptp(shown, axis=0).max() < 0.04)
    if luminance.min() < luminance.max() and not in_alpha:
        copy = {"type": "pack", "r": str(Path(path).resolve()), "bits": "float", "format": "ktx2"}
        run("bake", write_preset("read.json", {"copy": copy}), "-o", ".")
        rounding = 0.51 / 255 if facts["bits"] == 8 else 1.1 / 65535
        assert abs(ktx2_levels("read_copy.ktx2")[0][..., 0] - luminance).max() <= within + rounding


def read_with_pillow(path):
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image).convert("RGBA")) / 255


def tool(name, *args):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    subprocess.run([name, *map(str, args)], check=True, capture_output=True)


def tiff_directory(tags):
    """Little-endian, with one number for each tag that is not None."""
    entries = [struct.pack("<2H2I", tag, 4, 1, value) for tag, value in tags.items() if value is not None]
    return struct.pack("<H", len(entries)) + b"".join(entries) + bytes(4)


def assert_refused_quickly(path, message):
    """With the message, and without the memory that the picture would take."""
    memory, said = extra_memory("sdf", path, "-o", "out.png", status=2)
    assert message in said and memory < 100


def assert_refused_when_cut_short(path, spare=30):
    """The last `spare` bytes may be of no use to a reader."""
    whole = Path(path).read_bytes()
    for length in (19, len(whole) // 2, len(whole) - spare):
        Path(path).write_bytes(whole[:length])
        assert "truncated" in run("sdf", path, "-o", "out.png", status=2).stderr


def assert_damage_is_named(name):
    """Each copy with a few wrong bytes is read, or refused in one line. No library prints its own."""
    whole = np.fromfile(name, np.uint8)
    random = np.random.default_rng(4)
    for i in range(60):
        damaged = whole.copy()
        places = random.integers(-150, 150, 2) if i % 2 else random.integers(0, len(whole), 4)
        damaged[places] = random.integers(0, 256, len(places))
        damaged.tofile(f"{i}{name}")
    done = run("inspect", "--json", *[f"{i}{name}" for i in range(60)], status=2)
    errors = [facts["error"] for facts in json.loads(done.stdout)["files"] if "error" in facts]
    assert done.stderr.splitlines() == [f"fxbake: {error}" for error in errors]
    assert all(name in error and error.isprintable() and not error.endswith(": ") for error in errors)
