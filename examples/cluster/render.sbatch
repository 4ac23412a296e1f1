#!/bin/sh
#SBATCH --job-name=world-render
#SBATCH --output=logs/render-%a.log
#SBATCH --time=30
#
# Renders one shard of the tiles, with the range that measure.sbatch found.
# Usage, in the world's folder: sbatch --array=1-SHARDS render.sbatch SHARDS
# The count is an argument, not the array's length, so that one task can be submitted again alone.
set -eu

shards=${1:?give the number of shards}
exec "${GPUNOISE:-gpunoise}" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --recipe world.recipe --recipe levels.recipe --recipe maps.recipe \
  --shard "${SLURM_ARRAY_TASK_ID:?submit this with --array}/$shards"
