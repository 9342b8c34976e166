"""What a user waits for, timed in a real browser."""

import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from statistics import median, quantiles
from time import perf_counter, sleep

import numpy as np
from playwright.sync_api import sync_playwright

from .tables import as_csv, noisy_frame

# From the event until the change is in the page, laid out, and the frame that shows it is drawn.
STEPS = """async ([count, isPlayer]) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const state = () => document.querySelector(isPlayer ? ".screen" : ".stGraphVizChart").textContent;
  const times = [];
  for (let n = 0; n < count; n++) {
    await new Promise((done) => setTimeout(done, 120 + 17 * Math.random()));
    const before = state(), start = performance.now();
    if (isPlayer) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    else document.querySelector(".stButton button").click();
    do {
      await frame();
      if (performance.now() - start > 10000) throw Error(`Step ${n} never came: ${location.href}`);
    } while (state() === before || document.querySelector(".is-waiting"));
    times.push(performance.now() - start);
  }
  return times;
}"""


@contextmanager
def served(script):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script, *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            sleep(4)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def text_of(selector):
    return f"document.querySelector({selector!r})?.textContent"


def milliseconds_until(page, act, holds):
    start = perf_counter()
    act()
    page.wait_for_function(holds, timeout=120_000)
    return 1000 * (perf_counter() - start)


def upload_and_start(page, url, data):
    page.goto(url + "/data?example=weather")
    page.wait_for_url("**/*lang=*")
    page.wait_for_selector(".grid input")
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": data}
    upload = page.locator("input[type=file]")
    read = milliseconds_until(
        page,
        lambda: upload.set_input_files(file),
        """document.querySelector("[aria-label='a0 1']")""",
    )
    start = page.locator(".st-key-start button")
    return read + milliseconds_until(
        page, lambda: start.dispatch_event("click"), text_of(".ts .current")
    )


def main():
    rng, times = np.random.default_rng(), {}
    with sync_playwright() as playwright, served("app.py") as url:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        with served("benchmarks/plain_app.py") as plain_url:
            page.goto(plain_url)
            page.wait_for_selector(".stGraphVizChart svg")
            rerun = median(page.evaluate(STEPS, [30, False]))

        page.goto(url + "/?example=watermelon_3&algorithm=c45")
        page.wait_for_selector(".ts .current")
        sleep(1)
        times["A step, watermelon_3"] = page.evaluate(STEPS, [50, True])
        times["Another algorithm"] = [
            milliseconds_until(
                page,
                lambda name=name: page.get_by_role("radio", name=name).dispatch_event("click"),
                f"{text_of('[data-block=context]')}.startsWith('{name}')",
            )
            for name in ["ID3", "C4.5"] * 5
        ]
        for rows in (1_000, 10_000, 100_000):
            data = as_csv(noisy_frame(rng, rows))
            times[f"Upload to first step, {rows:,} rows"] = [upload_and_start(page, url, data)]
            if rows == 10_000:
                sleep(2)
                times["A step, 10,000 rows"] = page.evaluate(STEPS, [100, True])

    print(
        f"\n| In the page | Median ms | 95th percentile | Against a plain rerun ({rerun:.0f} ms) |"
    )
    print("|---|---|---|---|")
    for name, taken in times.items():
        worst = f"{quantiles(taken, n=20, method='inclusive')[-1]:.0f}" if len(taken) > 1 else ""
        print(f"| {name} | {median(taken):.0f} | {worst} | {median(taken) / rerun:.2f} |")
