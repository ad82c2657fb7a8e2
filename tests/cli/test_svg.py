"""SVG: its size, its colours, and what it may not load or expand to."""
import base64
import gzip
import json
import os
import socket
from pathlib import Path

import numpy as np
import pytest

from pictures import assert_damage_is_named, assert_reads_as, assert_refused_quickly, assert_refused_when_cut_short
from support import disc, load, run, save

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
BOX = '<rect x="2" y="3" width="10" height="5" fill="#3399ff"/>'
BOX_PIXELS = np.pad(np.full((5, 10, 4), [0.2, 0.6, 1, 1]), ((3, 16), (2, 12), (0, 0)))


@pytest.fixture(autouse=True)
def overlook_the_librarys_leak(tmp_path, monkeypatch):
    """librsvg 2.54 never frees the source text of an entity."""
    (tmp_path / "leaks").write_text("leak:xmlParseEntityValue\n")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={tmp_path / 'leaks'}:print_suppressions=0")


def drawing(body=BOX, page='width="24" height="24"', prolog=""):
    return f"{prolog}<svg {NAMESPACES} {page}>{body}</svg>"


def write(*parts, name="a.svg", **named):
    Path(name).write_text(drawing(*parts, **named))
    return name


ILLUSTRATOR = """<?xml version="1.0"?>
<!-- Generator: an <svg> editor -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
    <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY st0 "fill:#3399ff;">
]>
<svg xmlns="&ns_svg;" viewBox="0 0 24 24"><path style="&st0;" d="M2 3h10v5H2z"/></svg>"""


@pytest.mark.parametrize("contents", [
    drawing().encode(), drawing().encode("utf-8-sig"), drawing().encode("utf-16"), gzip.compress(drawing().encode()),
    ILLUSTRATOR.encode(), drawing(prolog=f"<!--{'licence ' * 20000}-->").encode(),
    f'<svg viewBox="0 0 24 24">{BOX}</svg>'.encode(),
    drawing(f'<defs><g id="a">{BOX}</g></defs><a id="b" href="#b"><use xlink:href="#a"/></a>').encode(),
    drawing(BOX + '<g style="display:none"><image xlink:href="sketch.png"/></g>').encode(),
    drawing(f'<g color="#3399ff">{BOX.replace("#3399ff", "currentColor")}</g>').encode()],
    ids=["plain", "bom", "utf-16", "svgz", "entities", "long comment", "no namespace", "use", "hidden link", "color"])
def test_a_drawing_as_editors_save_it(contents):
    Path("a.svg").write_bytes(contents)
    assert_reads_as("a.svg", BOX_PIXELS)


@pytest.mark.parametrize("name, pack", [("a.svg", bytes), ("a.SVGZ", gzip.compress)])
def test_a_drawing_is_found_in_a_folder_and_refused_when_cut_short(name, pack):
    Path("art").mkdir()
    Path("art", name).write_bytes(pack(drawing().encode()))
    run("sdf", "art", "-o", "out")
    assert ((load("out/a_sdf.png") < 0.5) == (BOX_PIXELS[..., 3] > 0)).all()
    assert_refused_when_cut_short(f"art/{name}", spare=2)


def test_colours_are_not_multiplied_by_alpha():
    write(f'<g opacity="0.6">{BOX}</g>')
    assert_reads_as("a.svg", BOX_PIXELS * [1, 1, 1, 0.6], 1 / 255)


@pytest.mark.parametrize("page, size", [
    ('width="1in" height="36pt"', (96, 48)), ('width="25.4mm" height="1.27cm" viewBox="0 0 2 1"', (96, 48)),
    ('viewBox="-5 -5 40 30"', (40, 30)), ('width="100%" height="100%" viewBox="0 0 40 30"', (40, 30)),
    ('width="80" viewBox="0 0 40 30"', (80, 60)), ('height="1in" viewBox="0 0 40 30"', (128, 96)),
    ('viewBox="0 0 1 0.5"', (512, 256)), ("", (12, 8))])
def test_the_size_of_a_drawing(page, size):
    facts = json.loads(run("inspect", "--json", write(page=page)).stdout)["files"][0]
    assert (facts["width"], facts["height"]) == size


def test_an_embedded_picture_is_drawn():
    save("disc.png", np.dstack([np.ones((24, 24)), disc(24, 8)]))
    address = "data:image/png;base64," + base64.b64encode(Path("disc.png").read_bytes()).decode()
    write(f'<image width="24" height="24" xlink:href="{address}"/>')
    assert_reads_as("a.svg", np.dstack([load("disc.png")[..., 1] > 0, load("disc.png")[..., 1]]), 1 / 255)


@pytest.mark.parametrize("body, prolog, refusal", [
    ('<image width="24" height="24" xlink:href="{}"/>', "", "no other file is read"),
    ('<use href="{}#a"/>', "", "no other file is read"),
    ('<filter id="f"><feImage href="{}"/></filter><g filter="url(#f)"/>', "", "no other file is read"),
    ('<include xmlns="http://www.w3.org/2001/XInclude" href="{}"/>', "", "no other file is read"),
    ("", '<?xml-stylesheet type="text/css" href="{}"?>', "no other file is read"),
    ("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "{}">]>', "not plain text"),
    ("", '<!DOCTYPE svg [<!ENTITY % a SYSTEM "{}"> %a;]>', "not plain text"),
    ("", '<!DOCTYPE svg SYSTEM "{}">', None),
    ('<style>@import url("{}");</style>', "", None),
    ('<rect width="9" height="9" fill="url({}#a)"/>', "", None),
    ('<style>g {{display: inline}}</style><g display="none"><image width="9" height="9" href="{}"/></g>', "", None)],
    ids=range(11))
def test_a_drawing_loads_no_other_file_or_address(body, prolog, refusal):
    """Opening the pipe would wait for a writer for ever."""
    os.mkfifo("other.svg")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/other.svg"
        for place in ("other.svg", Path("other.svg").resolve().as_uri(), address):
            write(BOX + body.format(place), prolog=prolog.format(place))
            assert (refusal or "") in run("inspect", "a.svg", status=2 if refusal else 0).stderr
        with pytest.raises(BlockingIOError):
            listener.accept()


def tower(first, level, count=10, height=10):
    """Each level holds `count` references to the one below."""
    opening, reference, closing = level
    return first + "".join(opening.format(i) + reference.format(i - 1) * count + closing for i in range(1, height))


USES = ('<g id="a{}">', '<use href="#a{}"/>', "</g>")
PATTERNS = ('<pattern id="a{}" width="1" height="1">', '<rect width="9" height="9" fill="url(#a{})"/>', "</pattern>")
ENTITIES = ('<!ENTITY a{} "', "&a{};", '">')
CIRCLE = '<circle id="a0" r="8"/>'


@pytest.mark.parametrize("parts, message", [
    ({"body": tower(CIRCLE, USES)}, "repeat past the limit"),
    ({"body": tower(CIRCLE, PATTERNS)}, "repeat past the limit"),
    ({"body": tower(f'<path id="a0" d="M0 0{"l1 1" * 50000}"/>', USES, height=5)}, "repeat past the limit"),
    ({"body": tower(CIRCLE, USES, 1, 20000)}, "nest past the limit"),
    ({"body": '<g id="a"><use href="#a"/></g>'}, "loop"),
    ({"body": "<g>" * 20000 + "</g>" * 20000}, "damaged"),
    ({"body": "<text>&a9;</text>", "prolog": "<!DOCTYPE svg [" + tower('<!ENTITY a0 "a">', ENTITIES) + "]>"}, "entit"),
    ({"body": f"<desc>{'&a;' * 20000}</desc>", "prolog": f'<!DOCTYPE svg [<!ENTITY a "{"a" * 50000}">]>'}, "entit"),
    ({"page": 'width="60000" height="60000"'}, "60000x60000 is outside the limit"),
    ({"page": 'width="1e30" height="9"'}, "outside the limit"),
    ({"page": 'width="0" height="0"'}, "page is empty"),
    ({"body": "", "page": ""}, "page is empty")], ids=range(12))
def test_a_drawing_past_a_limit_is_refused(parts, message):
    assert_refused_quickly(write(**parts), message)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_long_drawing_is_refused(pack):
    Path("a.svg").write_bytes(pack(drawing(" " * (32 << 20)).encode()))
    assert_refused_quickly("a.svg", "past the limit of 32 MiB")


def test_ten_thousand_copies_are_within_the_limits():
    copies = tower(f'<g id="a0">{BOX}</g>', USES, height=5)
    write(f'<defs>{copies}</defs><use href="#a4"/>')
    assert_reads_as("a.svg", BOX_PIXELS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_damaged_drawing_is_read_or_refused_in_one_line(encoding):
    Path("a.svg").write_text(ILLUSTRATOR, encoding)
    assert_damage_is_named("a.svg")
