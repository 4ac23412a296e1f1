"""For scripts/bench-show: prints the median ms from a save of bricks.recipe to the screen."""
import mmap
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

SCREEN_WIDTH, SCREEN_HEIGHT, SIDE = 1280, 1200, 1024
RECIPE = Path("bricks.recipe")


def last_row(screen: mmap.mmap) -> bytes:
    start = len(screen) - (SCREEN_HEIGHT - SIDE + 1) * SCREEN_WIDTH * 4
    return screen[start:start + SIDE * 4]


def time_save(screen: mmap.mmap, text: str) -> float:
    time.sleep(random.uniform(0.5, 0.6))  # So that saves do not keep step with the polling.
    before, start = last_row(screen), time.monotonic()
    RECIPE.write_text(text)
    while last_row(screen) == before:
        if time.monotonic() - start > 10:
            sys.exit("the picture did not change")
        time.sleep(0.001)
    return 1000 * (time.monotonic() - start)


def main(gpunoise: str) -> None:
    with open("Xvfb_screen0", "rb") as file:
        screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
    recipe = RECIPE.read_text()
    viewer = subprocess.Popen([gpunoise, "--size", str(SIDE), "--recipe", RECIPE, "--show"],
                              stderr=subprocess.PIPE, text=True)
    try:
        assert viewer.stderr
        said = ""
        while "done in" not in said:
            said += viewer.stderr.readline() or sys.exit(said)
        time.sleep(2)  # For the first picture to be drawn.
        times = [time_save(screen, f"--seed {seed}\n{recipe}") for seed in range(100, 121)]
        print(f"{statistics.median(times):.0f}")
    finally:
        viewer.terminate()


main(sys.argv[1])
