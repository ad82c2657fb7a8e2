"""Describes 2D scenes for scripts/shots.gd, and draws the art and the project that the 2D tests share."""
import functools
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from engine import Mode, Picture, Project, Result
from support import centres, load, save

Node = dict[str, Any]

BACKGROUND = "#304058"
WIDTH, HEIGHT = 96, 128
FRAMES = 4
# Where a trimmed frame lies in its untrimmed one: x, y, width, height.
TRIM = (8, 6, 80, 116)
NO_PARTICLES = {"embers": {"count": 0}, "ash": {"count": 0}}
# For dust whose flakes stay where they are born.
STILL = {"wind": {"drift": [0.4, 0]}, "charring": {"width": 0},
         "ash": {"size": 0.02, "life": 0.5, "drift": [0, 0], "scatter": 0}}
LOOKS: dict[str, dict[str, Any]] = {
    "fire": {"extends": "burn"},
    "hard": {"extends": "burn", "effect": NO_PARTICLES,
             "rules": [{"match": "art/paper.png", "set": {"effect.edge.outer": "#00ff00"}}]},
    "live": {"extends": "burn-live"},
    "soft": {"extends": "cloud"},
    "windy": {"extends": "cloud-wind"},
}


def node(kind: str, *children: Node, **properties: object) -> Node:
    """A node or a resource."""
    return {"type": kind, **properties, **({"children": children} if children else {})}


def target(kind: str, *children: Node, **properties: object) -> Node:
    return node(kind, *children, name="Target", **properties)


def value(kind: str, *numbers: float) -> Node:
    return {"value": f"{kind}({', '.join(map(str, numbers))})"}


vector = functools.partial(value, "Vector2")
rect = functools.partial(value, "Rect2")


def color(red: float, green: float, blue: float, alpha: float = 1) -> Node:
    return value("Color", red, green, blue, alpha)


def art(name: str) -> Node:
    return {"load": f"res://{name}"}


def shot(look: str, *nodes: Node, steps: Sequence[float | Node] = (0.3, 0.6), size: Sequence[int] = (WIDTH, HEIGHT),
         background: str = BACKGROUND, **options: object) -> Node:
    """Plays on the node named Target. A step is a progress, or that and properties to set on the target."""
    return {"effect": f"res://fx/{look}_effect.tres", "nodes": nodes, "size": size, "background": background,
            "steps": [step if isinstance(step, dict) else {"progress": step} for step in steps], "options": options}


def shoot(project: Project, mode: Mode, shots: Mapping[str, Node]) -> Result:
    """Leaves the pictures NAME.before, NAME.0 and so on for each step, and NAME.after, which follows stop()."""
    return project.run("shots.gd", mode, {"shots": shots})


def figure(pose: int = 0) -> Picture:
    """A lopsided figure in many colours, within TRIM."""
    x, y = centres(WIDTH, HEIGHT)
    discs = [(44, 26, 17), (46, 64, 25), (30, 104, 15), (64, 102, 13 + pose), (74, 70 - 11 * pose, 11)]
    alpha = np.max([np.clip(0.5 + radius - np.hypot(x - cx, y - cy), 0, 1) for cx, cy, radius in discs], axis=0)
    return np.dstack([0.2 + 0.5 * x / WIDTH, 0.5 + 0.3 * np.sin(y / 9 + pose), 0.9 - 0.6 * y / HEIGHT, alpha])


def tiles() -> Picture:
    """Four opaque cells that touch. Only the first is green."""
    sheet = np.ones((64, 64, 4))
    sheet[..., :3] = 1, 0, 1
    sheet[:32, :32, :3] = 0, 0.6, 0
    return sheet


def describe(path: Path, frames: Sequence[Node]) -> None:
    """Writes TexturePacker's JSON for the picture of the same stem."""
    named = {f"frame{index}": frame for index, frame in enumerate(frames)}
    path.write_text(json.dumps({"frames": named, "meta": {"image": path.stem + ".png"}}))


def box(*numbers: int) -> dict[str, int]:
    return dict(zip("xywh", numbers))


def draw_art(folder: Path) -> None:
    save(folder / "art/figure.png", figure())
    colors, alpha = np.split(figure(), [3], axis=-1)
    save(folder / "art/paper.png", 1 + (colors - 1) * alpha)
    save(folder / "other/stranger.png", figure(2))
    save(folder / "art/sheet.png", np.hstack([figure(pose) for pose in range(FRAMES)]))
    describe(folder / "art/sheet.json", [{"frame": box(WIDTH * pose, 0, WIDTH, HEIGHT)} for pose in range(FRAMES)])
    save(folder / "art/tiles.png", tiles())
    describe(folder / "art/tiles.json", [{"frame": box(x, y, 32, 32)} for y in (0, 32) for x in (0, 32)])

    # A trimmed frame, and right beside it one that is also turned.
    x, y, width, height = TRIM
    packed = np.zeros((height, width + height, 4))
    packed[:, :width] = figure(1)[y:y + height, x:x + width]
    packed[:width, width:] = np.rot90(figure(3)[y:y + height, x:x + width], -1)
    save(folder / "art/packed.png", packed)
    trim = {"trimmed": True, "spriteSourceSize": box(*TRIM), "sourceSize": {"w": WIDTH, "h": HEIGHT}}
    describe(folder / "art/packed.json", [{"frame": box(0, 0, width, height), **trim},
                                          {"frame": box(width, 0, width, height), "rotated": True, **trim}])


@functools.cache
def game(parent: Path) -> Project:
    """The project with art/ exported in each of LOOKS. Nothing in other/ is exported."""
    project = Project(parent / "game2d")
    draw_art(project.folder)
    for name, preset in LOOKS.items():
        (project / f"{name}.json").write_text(json.dumps(preset))
        project.fxbake("export", f"{name}.json", "art", "-o", "fx")
    project.import_files()
    return project


def rendered(project: Project, mode: Mode, preset: str, picture: str, progress: float, *flags: object) -> Picture:
    """What fxbake render draws over BACKGROUND, blended as the mode blends."""
    out = project / ".godot/rendered.png"
    project.fxbake("render", preset, picture, "--progress", progress, "--background", BACKGROUND, "--force", "-o", out,
                   *(["--blend", "linear"] if mode.linear else []), *flags)
    return np.asarray(load(out))
