"""libfxbake as it is installed: from C, from ctypes, and from two threads."""
import ctypes
import json
import locale
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import FXBAKE, SOURCE, disc, record, run, save

sys.path.insert(0, str(SOURCE / "tests" / "library"))
from binding import Failure, Library  # noqa: E402

BUILD = Path(FXBAKE).parent
SANITIZERS = re.findall(r"-fsanitize=\S+", re.search(r"^CFLAGS = .*", (BUILD / "Makefile").read_text(), re.M)[0])
plain_build = pytest.mark.skipif(bool(SANITIZERS), reason="not applicable: the host would need the sanitizers too")
KNIGHT = SOURCE / "presets" / "samples" / "knight.png"
FIGURE = SOURCE / "presets" / "samples" / "figure.glb"


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """A staged installation, which therefore lies away from where it was configured to be."""
    stage = tmp_path_factory.mktemp("stage")
    output_of("make", "-s", "-C", BUILD, "install", f"DESTDIR={stage}", env={**os.environ, "MAKEFLAGS": ""})
    return stage, next(stage.rglob("fxbake.pc")).parents[1]


def compile_against(prefix, source, static=False):
    stage, libraries = prefix
    environment = {**os.environ, "PKG_CONFIG_PATH": str(libraries / "pkgconfig")}
    folders = {name: output_of("pkg-config", f"--variable={name}", "fxbake", env=environment).strip()
               for name in ("libdir", "includedir")}
    flags = output_of("pkg-config", "--cflags", "--libs", *["--static"] * static, "fxbake",
                      *(f"--define-variable={name}={stage}{folder}" for name, folder in folders.items()),
                      env=environment).split()
    flags = [str(libraries / "libfxbake.a") if static and flag == "-lfxbake" else flag for flag in flags]
    output_of(*shlex.split(os.environ.get("CC", "cc")), "-Wall", "-Wextra", "-Werror", "-pthread", *SANITIZERS, source,
              "-o", "program", *flags, f"-Wl,-rpath,{libraries}")
    return "./program"


@pytest.fixture(scope="module")
def library(prefix):
    return Library(str(prefix[1] / "libfxbake.so.0"))


def samples(path):
    with Image.open(path) as image:
        return np.asarray(image)


@pytest.mark.parametrize("static", [False, True], ids=["shared", "static"])
def test_the_manuals_example_builds_against_the_installed_copy(prefix, static):
    page = next(prefix[0].rglob("libfxbake.3")).read_text()
    example = page.split(".EX\n")[1].split(".EE")[0]
    Path("example.c").write_text(example.replace("\\&", "").replace("\\-", "-").replace("\\e", "\\"))
    program = compile_against(prefix, "example.c", static)
    assert output_of(program) == "pixel 4,32 is 7.5 pixels from the square\nthe frame is 64x64\n"
    assert ("libfxbake" in output_of("ldd", program)) != static


def test_it_exports_just_the_functions_of_its_header_and_manual(prefix):
    symbols = output_of("nm", "-D", "--defined-only", prefix[1] / "libfxbake.so").split()[2::3]
    exported = {name for name in symbols if not name.startswith("_")}
    assert len(exported) <= 40
    for text in (next(prefix[0].rglob("fxbake.h")), SOURCE / "man" / "libfxbake.3"):
        assert set(re.findall(r"(fxbake_\w+)\(", text.read_text())) == exported


def test_it_has_no_means_to_print_exit_or_change_its_host(prefix):
    needed = {line.split()[-1].split("@")[0] for line in
              output_of("nm", "-D", "--undefined-only", prefix[1] / "libfxbake.so").splitlines()}
    assert "calloc" in needed
    assert not needed & {"setenv", "putenv", "cJSON_InitHooks", "sched_setaffinity", "pthread_setattr_default_np",
                         "setlocale", "sigaction", "signal", "atexit", "exit", "_exit", "abort", "printf", "puts",
                         "fprintf", "fputs", "perror", "stdout", "stderr"}


def test_the_installed_program_finds_its_modules(prefix):
    output_of(next(prefix[0].rglob("bin/fxbake")), "height", FIGURE, "--size", "32", "-o", "height.exr")
    assert Path("height.exr").read_bytes().startswith(b"v/1\x01")


@plain_build
@pytest.mark.parametrize("preset, source", [("cloud", KNIGHT), ("burn-live", KNIGHT), ("roar", KNIGHT),
                                            ("burn-mesh", FIGURE)])
def test_textures_and_frames_are_the_programs(library, preset, source):
    results = json.loads(run("bake", preset, source, "-o", "baked", "--json").stdout)["results"]
    files = {output["texture"]: output["path"] for result in results for output in result["outputs"]}
    settings = library.make("preset_load", preset, None)
    job = library.make("job_new", settings, library.make("input_load", str(source)))
    assert files
    for name, path in files.items():
        values, described = library.take(library.make("job_bake", job, name))
        assert np.array_equal(values, samples(path))
        assert described.items() <= record(path).items() and "wrap" in described

    renderer = library.make("renderer_new", job, 96, 80, 0.25, 0)
    common = ("render", preset, source, "--baked", "baked", "--size", "96x80", "--margin", 0.25)
    run(*common, "--progress", 0.4, "-o", "frame.png")
    run(*common, "--frames", 4, "-o", "frame_%d.png")
    assert np.array_equal(library.take(library.make("renderer_draw", renderer, 0.4))[0], samples("frame.png"))
    assert np.array_equal(library.take(library.make("renderer_draw_frame", renderer, 1, 4))[0], samples("frame_1.png"))
    assert library.call("renderer_duration", renderer) == pytest.approx(record("frame_1.png")["duration"])


@plain_build
def test_a_drawing_is_drawn_as_finely_as_by_the_program(library):
    data = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="9"/></svg>'
    Path("dot.svg").write_bytes(data)
    run("bake", "burn", "dot.svg", "--set", "textures.sdf.size=128", "-o", "baked")
    run("render", "burn", "dot.svg", "--baked", "baked", "--size", 200, "--progress", 0.4, "-o", "frame.png")
    job = library.make("job_new", library.make("preset_load", "burn", ["textures.sdf.size=128"]),
                       library.make("input_from_bytes", data, len(data)))
    assert np.array_equal(library.take(library.make("job_bake", job, "sdf"))[0], samples("baked/dot_sdf.png"))
    frame = library.make("renderer_draw", library.make("renderer_new", job, 200, 200, 0.0, 0), 0.4)
    assert np.array_equal(library.take(frame)[0], samples("frame.png"))


@plain_build
def test_pixels_of_every_layout_and_a_files_bytes_give_one_field(library):
    grey = samples(save("disc.png", disc(64, 20, (28, 36))))
    run("sdf", "disc.png", "--spread", 12, "-o", "sdf.png")
    preset = library.make("preset_parse", '{"textures": {"sdf": {}, "noise": {"write": false}}}', None,
                          ["textures.sdf.spread=12"])
    assert [library.call("preset_texture", preset, i) for i in (-1, 0, 1)] == [None, b"sdf", None]
    data = Path("disc.png").read_bytes()
    layouts = [grey, grey.astype("u2") * 257, grey.astype("f4") / 255, np.dstack([grey * 0 + 9] * 3 + [grey]),
               np.pad(grey, 5)[5:-5, 5:-5], grey[::-1].copy()[::-1]]
    for source in [library.make("input_from_bytes", data, len(data)), *map(library.pixels, layouts)]:
        values, _ = library.take(library.make("job_bake", library.make("job_new", preset, source), "sdf"))
        assert abs(values.astype(int) - samples("sdf.png")).max() <= 1


@plain_build
def test_a_presets_paths_start_from_its_folder(library):
    ramp = samples(save("art/ramp.png", np.tile(np.linspace(0, 1, 32), (8, 1))))
    preset = library.make("preset_parse", '{"textures": {"pack": {"g": "ramp.png", "bits": 8}}}', "art", None)
    values, _ = library.take(library.make("job_bake", library.make("job_new", preset, None), "pack"))
    assert np.array_equal(values[..., 1], ramp) and not values[..., 0].any()


@plain_build
def test_a_job_warns_as_the_program_does(library):
    grey = samples(save("disc.png", disc()))
    said = run("sdf", "disc.png", "--size", 8, "--spread", 4, "-o", "sdf.png").stderr
    preset = library.make("preset_parse", '{"textures": {"sdf": {"size": 8, "spread": 4}}}', None, None)
    job = library.make("job_new", preset, library.pixels(grey))
    assert library.call("job_warning", job) == b""
    for _ in range(2):
        library.take(library.make("job_bake", job, "sdf"))
        assert said == f"fxbake: warning: disc.png: {library.call('job_warning', job).decode()}\n"


@plain_build
def test_a_failure_has_a_message_prints_nothing_and_does_not_stick(library, capfd):
    preset = library.make("preset_load", "burn", None)
    bare = library.make("job_new", preset, None)
    job = library.make("job_new", preset, library.pixels(np.zeros((8, 8), "u1")))
    assert b"empty" in library.call("job_warning", job)
    broken = library.make("input_from_bytes", KNIGHT.read_bytes(), 300)
    for call, words in [
        (("preset_parse", '{"textures": {"sdf": {"spred": 1}}}', None, None), 'nearest known one is "spread"'),
        (("preset_parse", None, None, None), "NULL"),
        (("preset_load", "burn", ["seed"]), "KEY=VALUE"),
        (("input_load", "none.glb"), "none.glb"),
        (("input_from_pixels", 1, 20000, 1, 1, 1, 0), "limit"),
        (("input_from_pixels", 1, 4, 4, 1, 1, 3), "stride"),
        (("input_from_pixels", 1, 4, 4, 1, 3, 0), "sample"),
        (("job_new", preset, broken), "PNG"),
        (("job_bake", bare, "dissolve"), "needs an input"),
        (("job_bake", job, "nothing"), "no texture"),
        (("renderer_new", bare, 0, 0, 0, 0), "input"),
        (("renderer_new", job, 0, 0, float("nan"), 0), "margin"),
        (("renderer_draw", library.make("renderer_new", job, 0, 0, 0, 0), 1.5), "progress"),
    ]:
        with pytest.raises(Failure) as failure:
            library.make(*call)
        assert failure.value.args[0] == 2 and words in failure.value.args[1]
        library.take(library.make("job_bake", bare, "noise"))
        assert library.call("context_error", library.context) == b""
    assert capfd.readouterr() == ("", "")


@plain_build
def test_the_hosts_settings_neither_matter_nor_change(library):
    maths, openmp = ctypes.CDLL("libm.so.6"), library.functions

    def bake():
        job = library.make("job_new", library.make("preset_load", "cloud", ["textures.sdf.spread=7.5"]),
                           library.make("input_load", str(KNIGHT)))
        return [library.take(library.make("job_bake", job, name)) for name in ("sdf", "dissolve")]

    def settings():
        return (locale.localeconv()["decimal_point"], maths.fegetround(), openmp.omp_get_max_threads(),
                os.sched_getaffinity(0), output_of("env"))

    expected, own_locale = bake(), locale.setlocale(locale.LC_ALL)
    try:
        locale.setlocale(locale.LC_ALL, "de_DE.UTF-8")
    except locale.Error:
        pytest.skip("the German locale is not installed")
    try:
        # Rounding toward zero has one of these numbers on x86-64 and the other on AArch64.
        assert maths.fesetround(0xc00) == 0 or maths.fesetround(0xc00000) == 0
        library.call("context_set_threads", library.context, 3)
        before = settings()
        found = bake()
        assert settings() == before and before[0] == ","
    finally:
        maths.fesetround(0)
        locale.setlocale(locale.LC_ALL, own_locale)
        library.call("context_set_threads", library.context, 0)
    for (values, described), (wanted, wanted_record) in zip(found, expected):
        assert np.array_equal(values, wanted) and described == wanted_record


def test_two_contexts_each_with_threads_of_its_own(prefix):
    save("large.png", disc(600, 250))
    Image.open("large.png").save("large.jpg")
    program = compile_against(prefix, SOURCE / "tests" / "library" / "two_threads.c")
    assert output_of(program, "teams", "large.png", "large.jpg", FIGURE) == "the same\n"


@plain_build
@pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is not installed")
def test_two_contexts_do_not_race(prefix):
    """Helgrind does not understand libgomp's own barriers, so each context has one thread."""
    program = compile_against(prefix, SOURCE / "tests" / "library" / "two_threads.c")
    assert output_of("valgrind", "-q", "--tool=helgrind", "--error-exitcode=9",
                     f"--suppressions={SOURCE}/tests/library/helgrind.supp", program, "alone",
                     save("disc.png", disc()), KNIGHT) == "the same\n"
