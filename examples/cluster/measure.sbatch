#!/bin/sh
#SBATCH --job-name=world-measure
#SBATCH --output=logs/measure.log
#SBATCH --time=30
#
# Sweeps the whole picture once, and leaves its range in levels.recipe as a --levels step.
# Usage, in the world's folder: sbatch measure.sbatch
set -eu

"${GPUNOISE:-gpunoise}" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --recipe world.recipe --stats >stats.txt

# The digits round-trip, so they are copied as text and never rounded.
awk '$1 == "min" { low = $2 } $1 == "max" { high = $2 } END { print "--levels " low "," high }' \
  stats.txt >levels.recipe
