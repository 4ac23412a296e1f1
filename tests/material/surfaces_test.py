"""Runs the library's recipes with each parameter at each end of its range."""
import json
import subprocess


def objects(*words):
    output = subprocess.check_output(["gpunoise", *words, "--json"], text=True)
    return [json.loads(line) for line in output.splitlines()]


def try_ranges():
    lines = []
    for recipe in objects("--list"):
        name = recipe["name"]
        if name in ("landscape", "planet", "portal", "tile-photo"):
            continue
        before = "--as h --ramp wood --material height=h" if recipe["kind"] == "part" else ""
        # 4096 leaves across are refused in so small a picture.
        for parameter in objects("--help", name):
            lines += [f"-s 48 {before} --stats --call {name} {parameter['name']}={parameter[end]} "
                      "--stats" for end in ("min", "max") if parameter.get(end, 4096) != 4096]
    assert len(lines) > 150
    result = subprocess.run(["gpunoise", "--backend", "cpu", "--batch", "-"], text=True,
                            input="\n".join(lines), capture_output=True)
    assert result.returncode == 0 and not result.stderr, result.stderr
