"""Whatever goes wrong, each output is old and whole or new and whole, and the next run finishes the job."""
import errno
import itertools
import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support import FXBAKE, disc, is_sanitized, run, save, write_preset

JOB = ["bake", "p.json", "-o", "out", "--stamp", "out/stamp", "--depfile", "out/deps.d"]
TEXTURES = {"sdf": {}, "noise": {"size": 16, "octaves": 1}, "dissolve": {}}


@pytest.fixture(scope="module")
def shim(tmp_path_factory):
    if is_sanitized():
        pytest.skip("not applicable: the sanitizer must be the first library loaded")
    library = tmp_path_factory.mktemp("shim") / "faults.so"
    source = Path(__file__).with_name("faults.c")
    subprocess.run([*os.environ.get("CC", "cc").split(), "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


def contents():
    return {path.name: path.read_bytes() for path in Path("out").glob("*")}


def restore(files):
    shutil.rmtree("out", ignore_errors=True)
    for name, data in files.items():
        Path("out").mkdir(exist_ok=True)
        Path("out", name).write_bytes(data)


def each_fault(shim, call, action, *arguments, before=None):
    """Runs fxbake with the first such call going wrong, then the second, and so on until none is left."""
    for count in itertools.count(1):
        restore(before or {})
        environment = {**os.environ, "LD_PRELOAD": str(shim), "FAULT": f"{call} {count} {action}"}
        done = run(*arguments, status=None, env=environment)
        if "fault injected" not in done.stderr:
            assert count > 1 and done.returncode == 0
            return
        yield done


def old_and_new(rebake):
    """The output folder before and after a bake of two masks for Unity."""
    write_preset("p.json", TEXTURES, inputs=["masks"], output={"engine": "unity"})
    save("masks/a.png", disc(16, 4))
    save("masks/b.png", disc(16, 5))
    if rebake:
        run(*JOB, "--seed", 9, "--bits", 8)
    old = contents()
    run(*JOB)
    return old, contents()


def assert_whole(old, new, ignored=()):
    now = {name: data for name, data in contents().items() if not name.endswith(ignored)}
    assert set(old) <= set(now) <= set(new)
    for name, data in now.items():
        assert data in (old.get(name), new[name]), name


def assert_next_run_finishes(new):
    run(*JOB)
    assert {name: data for name, data in contents().items() if not name.endswith(".tmp")} == new


@pytest.mark.parametrize("call, failure, rebake", [
    ("write", errno.ENOSPC, False), ("write", errno.ENOSPC, True), ("open", errno.EROFS, True),
    ("open", errno.EACCES, False), ("rename", errno.EIO, True), ("mkdir", errno.EROFS, False)])
def test_failed_call(shim, call, failure, rebake):
    old, new = old_and_new(rebake)
    for done in each_fault(shim, call, failure, *JOB, before=old):
        assert done.returncode == 3 and os.strerror(failure) in done.stderr
        assert_whole(old, new)
        assert rebake or "stamp" not in contents()
        assert_next_run_finishes(new)


@pytest.mark.parametrize("call, number, rebake", [
    ("open", signal.SIGINT, False), ("write", signal.SIGINT, True), ("rename", signal.SIGTERM, False),
    ("write", signal.SIGKILL, True), ("rename", signal.SIGKILL, False)])
def test_signal(shim, call, number, rebake):
    old, new = old_and_new(rebake)
    for done in each_fault(shim, call, -number, *JOB, "--threads", 2, before=old):
        assert done.returncode == -number
        assert_whole(old, new, ignored=(".tmp",) if number == signal.SIGKILL else ())
        assert_next_run_finishes(new)


@pytest.mark.parametrize("saved", ["masks/a.png", "masks/new.png"])
def test_a_mask_that_is_saved_during_a_bake_is_baked_next_time(shim, saved):
    """The bake is held at its first open, then at its second, and so on, while the mask is saved."""
    job = ["sdf", "masks", "-o", "out", "--stamp", "out/stamp", "--depfile", "out/deps.d"]
    Path("Makefile").write_text(f"out/stamp:\n\t'{FXBAKE}' {' '.join(job)}\n-include out/deps.d\n")
    for count in itertools.count(1):
        restore({})
        shutil.rmtree("masks", ignore_errors=True)
        for path in save("masks/a.png", disc(16, 4)), "masks":
            os.utime(path, (1e9, 1e9))  # else both saves may fall in one tick of the file system's clock
        environment = {**os.environ, "LD_PRELOAD": str(shim), "FAULT": f"open {count} {-signal.SIGSTOP}"}
        with subprocess.Popen([FXBAKE, *job], env=environment) as bake:
            if os.waitid(os.P_PID, bake.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT).si_code != os.CLD_STOPPED:
                assert count > 4
                return
            save(saved, disc(16, 6))
            bake.send_signal(signal.SIGCONT)
        assert bake.returncode == 0
        subprocess.run(["make", "-s"], check=True, env={**os.environ, "MAKEFLAGS": ""})
        assert "would bake" not in run(*job, "--dry-run").stdout


def assert_only_memory_failed(done, new):
    # The C library does without some of its own buffers.
    if done.returncode == 0:
        assert contents() == new
    else:
        assert done.returncode == 3 and ("memory" in done.stderr or "libgomp" in done.stderr), done.stderr
        assert done.stderr.replace("\n", "").isprintable()
        assert_whole({}, new)


def test_each_allocation(shim):
    save("masks/a.png", disc(16, 4))
    write_preset("p.json", {"noise": {"size": 8, "octaves": 1, "write": False}, "dissolve": {}},
                 inputs=["masks/*.png"], output={"engine": "unity"})
    run(*JOB)
    new = contents()
    for done in each_fault(shim, "alloc", errno.ENOMEM, *JOB):
        assert_only_memory_failed(done, new)


@pytest.mark.parametrize("job", [
    "dissolve a.png --origin 0.5,0.5 --cells 2x1 -o out/x.ktx2", "dissolve a.png --keys key.tga -o out/x.png",
    "height a.png -o out/x.exr", "inspect baked/a_sdf.png", "verify p.json",
    "dissolve a.png --scale 0.5 --mipmaps -o out/x.ktx2", "sdf a.png --scale 0.25 -o out/x.png",
    "sdf hard.png --cells 2x1 -o out/x.png",
    "verify h.json --sheet out/x.png", "render p.json key.tga --frames 2 -o out/x.png"])
def test_each_allocation_of_other_jobs(shim, job):
    save("a.png", disc(16, 6))
    save("key.tga", disc(16, 3))
    save("hard.png", disc(16, 6) > 0.5)
    run("bake", write_preset("p.json", TEXTURES, inputs=["a.png"], effect={"type": "burn"}))
    run("bake", write_preset("h.json", {"height": {}}, inputs=["a.png"]))
    clean = run(*job.split(), status=None)
    if "this build" in clean.stderr:
        pytest.skip(clean.stderr)
    new = contents()
    for done in each_fault(shim, "alloc", errno.ENOMEM, *job.split()):
        assert_only_memory_failed(done, new)
        assert done.returncode or done.stdout == clean.stdout


# SVG is left out: GLib and Rust end the process when an allocation fails.
@pytest.mark.parametrize("name", ["a.jpg", "a.webp", "a.tif", "a.gif", "a.bmp"])
def test_each_allocation_of_reading_a_picture(shim, name):
    job = ["sdf", save(name, disc(16, 6)), "-o", "out/x.png"]
    run(*job)
    new = contents()
    for done in each_fault(shim, "alloc", errno.ENOMEM, *job):
        assert_only_memory_failed(done, new)


# OBJ and FBX are left out: assimp does not survive every failed allocation.
@pytest.mark.parametrize("name", ["skinned.glb", "meshopt.glb"])
def test_each_allocation_of_baking_a_mesh(shim, name):
    job = ["dissolve", Path(__file__).parents[1] / "fuzz/seeds/gltf" / name, "--origin", "0.5,0.5", "--size", 8,
           "-o", "out/x.png"]
    run(*job)
    new = contents()
    for done in each_fault(shim, "alloc", errno.ENOMEM, *job):
        assert_only_memory_failed(done, new)


def test_no_threads_to_be_had(shim):
    save("big.png", disc(1024, 400))
    for done in each_fault(shim, "thread", errno.EAGAIN, "sdf", "big.png", "-o", "out/x.png", "--threads", 3):
        assert done.returncode == 3
        assert contents() == {}


def test_limit_on_file_size():
    run("noise", "-o", "out/n.png", "--size", 8)
    old = contents()
    done = run("noise", "-o", "out/n.png", status=3,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "out/n.png" in done.stderr
    assert contents() == old
