"""Import files for Unity, Godot and Unreal."""
import configparser
import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
import yaml

from pictures import read_with_oiiotool
from support import FXBAKE, disc, run, save, write_preset

# Every key of a TextureImporter of version 12, as Unity 2021 writes it.
UNITY_KEYS = """
    internalIDToNameTable externalObjects serializedVersion mipmaps bumpmap isReadable streamingMipmaps
    streamingMipmapsPriority vTOnly ignoreMasterTextureLimit grayScaleToAlpha generateCubemap
    cubemapConvolution seamlessCubemap textureFormat maxTextureSize textureSettings nPOTScale lightmap
    compressionQuality spriteMode spriteExtrude spriteMeshType alignment spritePivot spritePixelsToUnits
    spriteBorder spriteGenerateFallbackPhysicsShape alphaUsage alphaIsTransparency spriteTessellationDetail
    textureType textureShape singleChannelComponent flipbookRows flipbookColumns maxTextureSizeSet
    compressionQualitySet textureFormatSet ignorePngGamma applyGammaDecoding cookieLightType platformSettings
    spriteSheet spritePackingTag pSDRemoveMatte pSDShowRemoveMatteOption userData assetBundleName
    assetBundleVariant""".split()


def unity_project(root="game"):
    for name in ("Assets", "ProjectSettings"):
        Path(root, name).mkdir(parents=True)
    return Path(root, "Assets")


def noise(path, *flags, size=16, **options):
    return run("noise", "--size", size, "-o", path, *flags, **options)


def meta(texture):
    return yaml.safe_load(Path(f"{texture}.meta").read_bytes())


def platform(texture, name):
    entries = meta(texture)["TextureImporter"]["platformSettings"]
    return next(entry for entry in entries if entry["buildTarget"] == name)


def formats(texture, phone="iPhone"):
    entries = [platform(texture, name) for name in ("Standalone", phone, "Android")]
    assert all(entry["overridden"] == 1 for entry in entries)
    return [entry["textureFormat"] for entry in entries]


def edit_platform(texture, name, old, new):
    path = Path(f"{texture}.meta")
    before, mark, after = path.read_text().partition(f"buildTarget: {name}")
    path.write_text(before + mark + after.replace(old, new, 1))


def test_a_new_meta_is_complete_and_right():
    texture = unity_project() / "fx" / "deep" / "noise.png"
    noise(texture, size="3000x4")
    importer = meta(texture)["TextureImporter"]
    assert list(importer) == UNITY_KEYS
    assert (importer["mipmaps"]["sRGBTexture"], importer["mipmaps"]["enableMipMap"]) == (0, 0)
    assert [importer["textureSettings"][key] for key in ("filterMode", "wrapU", "wrapV")] == [1, 0, 0]
    assert (importer["textureType"], importer["singleChannelComponent"]) == (10, 1)
    assert (importer["ignorePngGamma"], importer["nPOTScale"], importer["maxTextureSize"]) == (1, 0, 4096)
    assert platform(texture, "DefaultTexturePlatform")["textureCompression"] == 0
    desktop = platform(texture, "Standalone")
    assert (desktop["textureFormat"], desktop["overridden"], desktop["maxTextureSize"]) == (9, 1, 4096)


def test_the_meta_follows_the_texture():
    texture = unity_project() / "map.png"
    run("sdf", save("disc.png", disc()), "-o", texture)
    assert meta(texture)["TextureImporter"]["textureSettings"]["wrapU"] == 1
    noise(texture, "--bits", 8)
    assert meta(texture)["TextureImporter"]["textureSettings"]["wrapU"] == 0
    assert platform(texture, "Standalone")["textureFormat"] == 63
    layers = {"n": {"type": "noise", "size": 8, "write": False}, "map": {"type": "pack", "r": "n", "a": "n"}}
    Path("pack.json").write_text(json.dumps({"textures": layers, "output": {"name": "{texture}"}}))
    run("bake", "pack.json", "-o", texture.parent, "--force")
    importer = meta(texture)["TextureImporter"]
    assert (importer["textureType"], importer["alphaUsage"], importer["alphaIsTransparency"]) == (0, 1, 0)
    assert platform(texture, "Standalone")["textureFormat"] == 74


def test_desktops_and_phones_follow_the_depth_both_ways():
    texture = unity_project() / "noise.png"
    for bits, wanted in ((16, 9), (8, 63), (16, 9)):
        noise(texture, "--bits", bits)
        assert formats(texture) == [wanted] * 3
    noise(texture, size="3000x4")
    assert platform(texture, "Android")["maxTextureSize"] == 4096


@pytest.mark.parametrize("bits, wanted", [("half", [9, 9, 9]), ("float", [18, 9, 9])])
def test_floats_get_formats_that_the_importer_offers_and_phones_filter(bits, wanted):
    texture = unity_project() / "noise.exr"
    noise(texture, "--bits", bits)
    assert formats(texture) == wanted


def test_a_platforms_own_format_outlasts_changes_of_depth():
    texture = unity_project() / "noise.png"
    noise(texture)
    edit_platform(texture, "Android", "textureFormat: 9", "textureFormat: 63")
    edit_platform(texture, "Android", "maxTextureSize: 2048", "maxTextureSize: 8")
    noise(texture, "--seed", 1)
    assert formats(texture) == [9, 9, 63] and platform(texture, "Android")["maxTextureSize"] == 8
    edit_platform(texture, "Android", "textureFormat: 63", "textureFormat: 50")
    for bits, wanted in ((8, 63), (16, 9)):
        noise(texture, "--bits", bits)
        assert formats(texture) == [wanted, wanted, 50]


def test_the_phones_entry_is_found_under_its_name_in_unity_6():
    texture = unity_project() / "noise.png"
    noise(texture)
    path = Path(f"{texture}.meta")
    path.write_text(path.read_text().replace("iPhone", "iOS"))
    noise(texture, "--bits", 8)
    assert formats(texture, "iOS") == [63] * 3 and "iPhone" not in path.read_text()


def test_a_dds_gets_its_own_importers_settings():
    texture = unity_project() / "noise.dds"
    noise(texture)
    path = Path(f"{texture}.meta")
    importer = meta(texture)["IHVImageFormatImporter"]
    assert "TextureImporter" not in meta(texture) and importer["sRGBTexture"] == 0
    assert [importer["textureSettings"][key] for key in ("filterMode", "wrapU", "wrapV")] == [1, 0, 0]
    good = path.read_text().replace("aniso: 1", "aniso: 4")
    path.write_text(good.replace("sRGBTexture: 0", "sRGBTexture: 1"))
    noise(texture)
    assert path.read_text() == good


def test_guids_are_unique_in_a_project_and_the_same_in_a_clone():
    first, clone = unity_project("one"), unity_project("two/deeper")
    noise(first / "a" / "noise.png")
    noise(first / "b" / "noise.png")
    noise("b/../a/noise.png", cwd=clone)
    guid = meta(first / "a" / "noise.png")["guid"]
    assert len(guid) == 32 and set(guid) <= set("0123456789abcdef")
    assert guid == meta(clone / "a" / "noise.png")["guid"] != meta(first / "b" / "noise.png")["guid"]


@pytest.mark.parametrize("mark, newline", [("", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
def test_a_rebake_mends_its_own_settings_and_keeps_every_other_byte(mark, newline):
    texture = unity_project() / "noise.png"
    noise(texture)
    text = Path(f"{texture}.meta").read_text().replace(meta(texture)["guid"], "0123456789abcdef" * 2)
    for old, new in [("aniso: 1", "aniso: 9"), ("userData: ", "userData: 'wrapU: 5'"), ("2048", "8192"),
                     ("textureType: 10", "textureType: 8"), ("textureFormat: 9", "textureFormat: 26"),
                     ("  isReadable: 0", "  # mine\n  isReadable: 1\n  futureKey: {a: 1}")]:
        text = text.replace(old, new)
    good = (mark + text.replace("\n", newline)).encode()
    Path(f"{texture}.meta").write_bytes(good.replace(b"sRGBTexture: 0", b"sRGBTexture: 1"))
    noise(texture, "--seed", 2)
    assert Path(f"{texture}.meta").read_bytes() == good


@pytest.mark.parametrize("rest", ["", "DefaultImporter:\n  userData:", "TextureImporter:\n  mipmaps: {}",
                                  "TextureImporter:\n  platformSettings:\n  - buildTarget: iPhone\n"])
def test_a_sparse_meta_gains_what_it_lacks(rest):
    texture = unity_project() / "noise.png"
    Path(f"{texture}.meta").write_text(f"fileFormatVersion: 2\nguid: {'ab' * 16}\n{rest}")
    noise(texture)
    assert meta(texture)["guid"] == "ab" * 16
    assert meta(texture)["TextureImporter"]["mipmaps"]["sRGBTexture"] == 0
    assert platform(texture, "DefaultTexturePlatform")["textureCompression"] == 0
    assert formats(texture) == [9, 9, 9]


@pytest.mark.parametrize("old, cause", [
    (b"<<<<<<< HEAD\nguid: a\n=======\nguid: b\n>>>>>>> theirs\n", "merge conflict"),
    ("guid: abc\n".encode("utf-16"), "UTF-8"),
    (b"guid: abc\nTextureImporter: {mipmaps: {sRGBTexture: 1}}\n", "mend or delete")])
def test_a_meta_that_cannot_be_edited_is_left_alone(old, cause):
    Path("noise.png.meta").write_bytes(old)
    assert cause in noise("noise.png", "--engine", "unity", status=2).stderr
    assert Path("noise.png.meta").read_bytes() == old


@pytest.mark.parametrize("engine, name", [("unity", "cloud_noise.png.meta"), ("unreal", "fxbake_import.py"),
                                          ("godot", "cloud_noise.png.import")])
def test_an_import_file_is_restored_and_otherwise_untouched(engine, name):
    command = ("bake", "cloud", save("disc.png", disc()), "-o", "out", "--engine", engine)
    run(*command)
    path = Path("out", name)
    good = path.read_bytes()
    path.unlink()
    assert "up to date" in run(*command).stdout
    assert path.read_bytes() == good
    os.utime(path, (1, 1))
    run(*command, "--force")
    assert path.stat().st_mtime == 1


def test_no_import_file_outside_a_project_or_for_ktx2():
    Path("lone/Assets").mkdir(parents=True)
    noise("lone/Assets/noise.png")
    noise(unity_project() / "noise.ktx2")
    noise("game/Assets/noise.png", "--engine", "none")
    assert not list(Path().rglob("*.meta"))


def test_godot_gets_lossless_settings_and_keeps_its_uid():
    Path("project.godot").touch()
    noise("fx/noise.exr", "--mipmaps")
    path = Path("fx/noise.exr.import")
    settings = configparser.ConfigParser()
    settings.read(path)
    assert dict(settings["remap"]) == {"importer": '"texture"', "type": '"CompressedTexture2D"'}
    wanted = {"compress/mode": "0", "detect_3d/compress_to": "0", "process/fix_alpha_border": "false",
              "mipmaps/generate": "true"}
    assert wanted.items() <= dict(settings["params"]).items()

    editor = 'uid="uid://c3x"\nmetadata={\n"vram_texture": false\n}\n\n[deps]\n\nfiles=["a"]\n\n[params]'
    good = path.read_text().replace("\n[params]", editor) + "compress/lossy_quality=0.3\n"
    path.write_text(good.replace("compress/mode=0", "compress/mode=2"))
    noise("fx/noise.exr", "--mipmaps")
    assert path.read_text() == good


def run_unreal_script(version="5.4.0", lacks=(), imports=(".png", ".exr", ".dds")):
    """Runs the script against a stand-in that, like Interchange, names each asset after its file."""
    unreal, assets = mock.MagicMock(), {}
    names = ("TC_GRAYSCALE TC_DISPLACEMENTMAP TC_VECTOR_DISPLACEMENTMAP TC_ALPHA TC_HDR TC_HALF_FLOAT "
             "TC_SINGLE_FLOAT TC_HDR_F32").split()
    unreal.TextureCompressionSettings = SimpleNamespace(**{name: name for name in names if name not in lacks})
    unreal.SystemLibrary.get_engine_version = lambda: version

    def recorder(settings):
        return mock.Mock(set_editor_property=settings.__setitem__, get_editor_property=settings.__getitem__)

    def import_tasks(tasks):
        (task,) = tasks
        file = Path(task.get_editor_property("filename"))
        assert not re.search(r"[._]1\d{3}$", file.stem), "it would be taken for a UDIM tile"
        path = task.get_editor_property("destination_path") + "/" + re.sub(r"\W+", "_", file.stem)
        if file.suffix in imports:
            assets[path] = {"file": file.read_bytes()}
        task.set_editor_property("imported_object_paths", [path] if path in assets else [])

    unreal.AssetImportTask = lambda: recorder({})
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks = import_tasks
    unreal.EditorAssetLibrary.load_asset = lambda path: recorder(assets[path]) if path in assets else None
    with mock.patch.dict(sys.modules, unreal=unreal), mock.patch.object(sys, "argv", ["", "/Game/Fx"]):
        runpy.run_path("fx/fxbake_import.py", run_name="__main__")
    return unreal, {path.removeprefix("/Game/Fx/"): asset for path, asset in assets.items()}


def test_the_unreal_script_imports_what_many_processes_wrote():
    names = ["a \"b\" 'c' \\ {d}.png", "煙.exr", "plain.png", "plain.exr", "hit_1001.png", "hit.1002.png"]
    bakes = [subprocess.Popen([FXBAKE, "noise", "--size", "8", "--engine", "unreal", "-o", f"fx/{name}"])
             for name in names]
    assert [bake.wait() for bake in bakes] == [0] * len(names)
    run("height", "--size", 8, "--bits", "float", "--mipmaps", "--engine", "unreal", "-o", "fx/up.exr")
    save("fx/foreign.png", disc())

    unreal, assets = run_unreal_script()
    files = [Path("fx", name).read_bytes() for name in names + ["up.exr"]]
    assert sorted(asset["file"] for asset in assets.values()) == sorted(files)
    assert not any(asset["srgb"] for asset in assets.values())
    smoke, up = assets["煙"], assets["up"]
    assert assets["plain_"]["compression_settings"] == "TC_GRAYSCALE"
    assert smoke["compression_settings"] == "TC_HALF_FLOAT"
    assert smoke["address_x"] is unreal.TextureAddress.TA_WRAP
    assert smoke["mip_gen_settings"] is unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS
    assert up["compression_settings"] == "TC_SINGLE_FLOAT"
    assert up["address_y"] is unreal.TextureAddress.TA_CLAMP
    assert up["mip_gen_settings"] is unreal.TextureMipGenSettings.TMGS_SIMPLE_AVERAGE


def test_an_older_unreal_gets_settings_that_it_has():
    noise("fx/deep.png", "--engine", "unreal")
    noise("fx/float.exr", "--bits", "float")
    noise("fx/plain.dds")
    unreal, assets = run_unreal_script("4.27.2", ("TC_SINGLE_FLOAT", "TC_HDR_F32"), (".png", ".exr"))
    assert {name: asset["compression_settings"] for name, asset in assets.items()} == {
        "deep": "TC_DISPLACEMENTMAP", "float": "TC_HALF_FLOAT"}
    assert "5.1" in unreal.log_warning.call_args[0][0] and "plain.dds" in unreal.log_error.call_args[0][0]


@pytest.mark.parametrize("textures", [{"map": {"type": "dissolve"}}, {"map": {"type": "pack", "r": "dissolve"}}])
def test_a_dissolve_png_for_godot_is_above_zero_at_8_bits(textures):
    preset = write_preset("p.json", textures, inputs=[str(save("a.png", disc(128, 60)))])
    run("bake", preset, "-o", "out")
    plain = read_with_oiiotool("out/a_map.png")[..., 0]
    run("bake", preset, "-o", "out", "--engine", "godot")
    assert plain.min() < 0.5 / 255
    assert np.allclose(read_with_oiiotool("out/a_map.png")[..., 0], np.maximum(plain, 1 / 255), atol=1e-6)
    run("verify", preset, "--baked", "out")
