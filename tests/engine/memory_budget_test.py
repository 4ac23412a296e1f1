"""Measures the memory of a command."""
import resource
import subprocess


def print_peak_megabytes(words):
    subprocess.run(f"gpunoise --backend cpu --threads 2 {words}".split(), check=True)
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
