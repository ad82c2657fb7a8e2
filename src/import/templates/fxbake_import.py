# Written by fxbake, which keeps this file current. Delete this line to keep your own edits.
"""Imports the fxbake textures in this script's folder into Unreal, as linear, uncompressed data.

In the editor's console:  py "FOLDER/fxbake_import.py" [/Game/DESTINATION]

The settings come from the record inside each texture, so the script is the same in every folder.
"""
import json
import re
import sys
from pathlib import Path
from typing import Any, Dict, Optional, Tuple

import unreal

HEAD_BYTES = 1 << 17


def read_texture(path: Path) -> Optional[Tuple[Dict[str, Any], str]]:
    """A texture's record and the compression setting that keeps its samples; None for other files."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    png = head.startswith(b"\x89PNG")
    found = re.search(b"(?:tEXt|iTXt)fxbake\0+" if png else b"fxbake\0string\0....", head, re.DOTALL)
    if not found:
        return None
    record, _ = json.JSONDecoder().raw_decode(head[found.end():].decode("utf-8", "replace"))
    if record.get("color_space") != "linear" or "wrap" not in record:
        return None
    if png:
        grey, wide = head[25] == 0, head[24] == 16
        return record, "TC_GRAYSCALE" if grey else "TC_HDR" if wide else "TC_VECTOR_DISPLACEMENTMAP"
    channels = re.search(b"channels\0chlist\0....(.)\0(.)", head, re.DOTALL)
    if not channels:
        return None
    single, half = channels[1] == b"R", channels[2] == b"\1"
    if single:
        return record, "TC_HALF_FLOAT" if half else "TC_SINGLE_FLOAT"
    return record, "TC_HDR" if half else "TC_HDR_F32"


def asset_name(text: str) -> str:
    """Unreal refuses spaces and most punctuation in names."""
    return re.sub(r"[^\w-]", "_", text)


def default_destination(folder: Path) -> str:
    """The same place under /Game for a folder within Content, else a folder under /Game/Fxbake."""
    for parent in (folder, *folder.parents):
        if parent.name == "Content":
            return "/".join(["/Game", *map(asset_name, folder.relative_to(parent).parts)])
    return "/Game/Fxbake/" + asset_name(folder.name)


def import_texture(path: Path, name: str, record: Dict[str, Any], compression: str, destination: str) -> None:
    task = unreal.AssetImportTask()
    task.set_editor_property("filename", str(path))
    task.set_editor_property("destination_path", destination)
    task.set_editor_property("destination_name", name)
    task.set_editor_property("automated", True)
    task.set_editor_property("replace_existing", True)
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    texture = unreal.EditorAssetLibrary.load_asset(f"{destination}/{name}")
    if not texture:
        unreal.log_error(f"fxbake: could not import {path}")
        return
    address = {"repeat": unreal.TextureAddress.TA_WRAP, "clamp": unreal.TextureAddress.TA_CLAMP}
    mips = unreal.TextureMipGenSettings
    texture.set_editor_property("srgb", False)
    texture.set_editor_property("compression_settings",
                                getattr(unreal.TextureCompressionSettings, compression))
    texture.set_editor_property("address_x", address[record["wrap"][0]])
    texture.set_editor_property("address_y", address[record["wrap"][1]])
    texture.set_editor_property("filter", unreal.TextureFilter.TF_BILINEAR)
    texture.set_editor_property("mip_gen_settings",
                                mips.TMGS_SIMPLE_AVERAGE if record.get("mipmaps") else mips.TMGS_NO_MIPMAPS)
    unreal.EditorAssetLibrary.save_loaded_asset(texture)


def main() -> None:
    folder = Path(__file__).resolve().parent
    given = [argument.rstrip("/") for argument in sys.argv[1:] if argument.startswith("/")]
    destination = given[0] if given else default_destination(folder)
    taken = set()
    for path in sorted(folder.iterdir()):
        found = read_texture(path) if path.is_file() and path.suffix.lower() in (".png", ".exr") else None
        if not found:
            continue
        name = asset_name(path.stem)
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        import_texture(path, name, found[0], found[1], destination)


if __name__ == "__main__":
    main()
