"""Checks the reports and the memory of batches."""
import json
import resource
import subprocess


def check_report():
    reports = [json.loads(line) for line in open("report", encoding="utf-8")]
    assert len(reports) == 2
    for seed, report in zip((7, 8), reports):
        assert report.pop("time_ms") > 0 and report.pop("bytes") > 144
        assert report.pop("reason") and report.pop("usage_reason")
        path = f'%s "\\\ufffd{seed}.exr'
        assert list(report.values()) == [path, 6, 4, 1, 3, 16, seed, "cpu", "normal", "up"], report


def peak_kilobytes(jobs):
    lines = b"--normalize -o /dev/null\n" * jobs
    subprocess.run("gpunoise --backend cpu -s 32 --batch -".split(), input=lines, check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss


def check_memory_is_flat():
    few = peak_kilobytes(100)
    many = peak_kilobytes(10000)
    assert many - few < 4096, (few, many)
