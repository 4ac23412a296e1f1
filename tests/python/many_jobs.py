"""Times the jobs of tests/api/many_jobs.c from Python, for scripts/bench."""
import time

import gpunoise

JOBS = 10_000

start = time.perf_counter()
for seed in range(JOBS):
    gpunoise.render(size=64, seed=seed)
middle = time.perf_counter()
gpunoise.stack("", range(JOBS), size=64)
end = time.perf_counter()
print(f"{(middle - start) * 1e3 / JOBS:.4f} ms a job from Python's render; "
      f"{(end - middle) * 1e3 / JOBS:.4f} ms from its stack")
