"""Checks the report of --explain --json."""
import json


def check_explanation():
    stages = [json.loads(line) for line in open("../report", encoding="utf-8")]
    for stage in stages:
        assert stage["sweep_bytes"] >= stage["bytes"], stage
        assert (stage["width"], stage["device"]) == (300, "cpu"), stage
    assert [(stage["sweep"], stage["operation"], stage["steps"]) for stage in stages] == [
        (1, "sites", ["--noise cellular"]),
        (1, "range", ["--normalize"]),
        (1, "keep", ["--noise cellular"]),
        (2, "fused", ["--normalize"]),
        (2, "statistics", ["--stats"]),
        (3, "fused", ["--normalize", "-o \ufffd.png"])], stages
