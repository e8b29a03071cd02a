#!/usr/bin/env bash
# Runs the N shards of a `solve` or a `compare` with GNU parallel, each on one thread:
#
#   scripts/shards_parallel.sh 16 shards solve puzzles.txt --solver dlx
#   ninefold report shards -o study
#
# After a failure, run the same line again. Finished shards are kept. Options for parallel go in
# PARALLEL, and NINEFOLD names the program if it is not on the PATH. See docs/cluster.md.
set -euo pipefail

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ || ! $3 =~ ^(solve|compare)$ ]]; then
  echo "usage: shards_parallel.sh N FOLDER solve|compare INPUT... [OPTION]..." >&2
  exit 2
fi

run_shard() {
  local number=$1
  eval "set -- $NINEFOLD_JOB"
  local program=$1 count=$2 output=$3/shard-$number command=$4
  shift 4
  [[ $command == compare ]] || output+=.csv
  # Exit code 1 means that the shard is finished, with some rows that have no verdict.
  "$program" "$command" --shard="$number/$count" --resume --threads=1 --output="$output" "$@" ||
    (($? == 1))
}

# The arguments travel in the environment, where parallel cannot mistake a name with {} for its own.
printf -v NINEFOLD_JOB '%q ' "${NINEFOLD:-ninefold}" "$@"
export NINEFOLD_JOB PARALLEL_SHELL=bash
export -f run_shard

mkdir -p -- "$2"
seq "$1" | parallel --env run_shard --env NINEFOLD_JOB --tagstring 'shard {}:' run_shard {}
