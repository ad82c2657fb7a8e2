"""The page of "fxbake tune" in Chromium: how soon a slider's move shows, and how smoothly the effect plays."""
import json
import os
import shutil
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from harness import Bench, cloud

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from tuning import Page, Server, open_browser  # noqa: E402

# Gives the script that follows painted(), which waits for the next picture to reach the canvas.
HOOK = """
const done = arguments[arguments.length - 1];
const painted = () => new Promise((resolve) => {
  const context = document.getElementById("picture").getContext("2d");
  context.putImageData = (...picture) => {
    delete context.putImageData;
    context.putImageData(...picture);
    resolve(performance.now());
  };
});
"""

MOVES = HOOK + """
const [slider, count] = arguments;
const times = [];
(async () => {
  for (let move = 1; move <= count; move++) {
    const start = performance.now();
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    times.push((await painted()) - start);
    await new Promise(requestAnimationFrame);
  }
  done(times);
})();
"""

PLAYBACK = HOOK + """
const play = document.getElementById("play");
(async () => {
  play.click();
  const start = await painted();
  let frames = 1;
  while ((await painted()) - start < 1500) frames++;
  done((1000 * frames) / (performance.now() - start));
  play.click();
})();
"""

WATCH_STALLS = """
window.stall = 0;
let last = performance.now();
setInterval(() => ([window.stall, last] = [Math.max(window.stall, performance.now() - last), performance.now()]), 5);
"""


def draw_sprite(bench: Bench, side: int) -> str:
    path = f"tuned{side}.png"
    colors = [cv2.resize(cloud(256, bench.seed + i), (side, side)) for i in (1, 2, 3)]
    cv2.imwrite(path, np.dstack([*colors, cloud(side, bench.seed)]))
    return path


def draw_sheet(bench: Bench) -> str:
    frame = cv2.imread(draw_sprite(bench, 96), cv2.IMREAD_UNCHANGED)
    cv2.imwrite("tuned_sheet.png", np.tile(frame, (8, 8, 1)))
    frames = {f"f{i}": {"frame": {"x": i % 8 * 96, "y": i // 8 * 96, "w": 96, "h": 96}} for i in range(64)}
    Path("tuned_sheet.json").write_text(json.dumps({"frames": frames}))
    return "tuned_sheet.png"


def time_page(bench: Bench, browser: Any, name: str, inputs: str, slow: bool = False, most_ms: int = 50) -> None:
    """A large input has no target for its bake, only for the page, which must not freeze meanwhile."""
    start = time.perf_counter()
    with Server(bench.command("tune", "burn", inputs, "--no-open")) as server:
        page = Page(browser, server)
        bench.figure(f"tune {name}, from the command to a picture", 1000 * (time.perf_counter() - start), "ms")
        page.scrub(0.4)
        time.sleep(0.3)  # else the picture of that would pass for the first move's
        browser.execute_script(WATCH_STALLS)
        for label, what in (("Edge Width", "no rebake"), ("Noise Seed", "noise and dissolve rebaked")):
            times = browser.execute_async_script(MOVES, page.named(label), 5 if slow else 30)
            bench.figure(f"  a slider's move, {what}", statistics.median(times), "ms", most=0 if slow else most_ms,
                         note=f"at worst {max(times):.0f} ms")
        page.scrub(0.1)
        bench.figure("  playback", browser.execute_async_script(PLAYBACK), "fps", least=30)
        bench.figure("  the page's longest stall", browser.execute_script("return window.stall"), "ms", most=200)
        browser.get("about:blank")


def tune(bench: Bench) -> None:
    browser = open_browser()
    if not browser:
        print("tune is left out: it needs Selenium and chromedriver")
        return
    sprite = draw_sprite(bench, 512)
    bench.fxbake("init", "burn-mesh", "--force", runs=1)
    os.mkdir("tuned")
    for number in range(1000):
        shutil.copy(sprite, f"tuned/{number}.png")
    with browser:
        time_page(bench, browser, "512²", sprite)
        time_page(bench, browser, "1,000 inputs of 512²", "tuned")
        time_page(bench, browser, "a sheet of 64 frames", draw_sheet(bench), most_ms=100)
        time_page(bench, browser, "a mesh", "samples/figure.glb", most_ms=100)
        time_page(bench, browser, "4096²", draw_sprite(bench, 4096), slow=True)
