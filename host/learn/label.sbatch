#!/usr/bin/env bash
# One shard for each task of a Slurm job array. The arguments after the number of shards go to
# `sheshbesh label`, and the folder must be one that every node can write to:
#   sbatch --array=1-100 label.sbatch 100 --recipe job.toml --out boards
# The same command mends a job that was cut short, since whole shards are left as they are.
#SBATCH --job-name=sheshbesh-label
#SBATCH --output=label-%A_%a.log
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -euo pipefail
shards=${1:?give the number of shards first}
exec "${SHESHBESH:-sheshbesh}" label "${@:2}" \
    --shard "${SLURM_ARRAY_TASK_ID:?run this with sbatch --array}/$shards" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
