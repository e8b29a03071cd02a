#!/usr/bin/env bash
# Runs one shard of a `solve` or a `compare` in each task of a Slurm job array:
#
#   sbatch --array=1-100 scripts/shards_slurm.sh 100 shards solve puzzles.txt --solver dlx
#   ninefold report shards -o study
#
# After a failure, submit the same line again, or with only some tasks in --array. Finished shards
# are kept. NINEFOLD names the program if it is not on the PATH. See docs/cluster.md.
#SBATCH --job-name=ninefold
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

if (($# < 4)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} || ! $3 =~ ^(solve|compare)$ ]]; then
  echo "usage: sbatch --array=1-N shards_slurm.sh N FOLDER solve|compare INPUT... [OPTION]..." >&2
  exit 2
fi
# N is an argument because the array of a second attempt may be smaller.
shard=$SLURM_ARRAY_TASK_ID/$1 folder=$2 command=$3
shift 3

output=$folder/shard-$SLURM_ARRAY_TASK_ID threads=${SLURM_CPUS_PER_TASK:-1}
if [[ $command == solve ]]; then output+=.csv; else threads=1,$threads; fi
mkdir -p -- "$folder"

# Exit code 1 means that the shard is finished, with some rows that have no verdict.
"${NINEFOLD:-ninefold}" "$command" --shard="$shard" --resume --threads="$threads" \
  --output="$output" "$@" || { code=$? && ((code == 1)) || exit "$code"; }
