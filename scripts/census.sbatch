#!/bin/sh
# One census as a Slurm array, in a folder that every node can reach:
#
#   sbatch --array=1-64 scripts/census.sbatch 64 x.xxxx --distinct --limit 1e5 --hunt 1e9
#   grundy census x.xxxx --distinct --limit 1e5 --hunt 1e9 --join shard-*.ckpt -o census.csv
#
# The first argument is the number of shards, and the rest go to `grundy census`. A job that is stopped
# saves its finished games, and goes on from them when it is submitted again, say with --array=3,17.
# GRUNDY names the command, if it is not on the path.
#SBATCH --job-name=census
#SBATCH --output=shard-%a.log
set -eu

shards=${1:?give the number of shards, and then the arguments of the census}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array}
exec "${GRUNDY:-grundy}" census "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$shards" --checkpoint "shard-$shard.ckpt" -o "shard-$shard.csv"
