"""Checks the usages in a JSON report."""
import json


def check_report():
    report = json.load(open("report"))
    assert report["usage"] == "color", report
    assert report["usage_reason"] == "the format holds light as sRGB", report
    assert [source["usage"] for source in report["inputs"]] == ["linear"], report
