#!/usr/bin/env bash
# Runs the N shards of a `solve` or a `compare` with GNU parallel, each on one thread:
#
#   scripts/shards_parallel.sh 16 shards solve puzzles.txt --solver dlx
#   ninefold report shards -o study
#
# After a failure, run the same line again. Finished shards are kept. Options for parallel go in
# PARALLEL, and NINEFOLD names the program if it is not on the PATH. See docs/cluster.md.
#
# The exit code is the number of shards that failed, or 2 for wrong arguments, 130 after an
# interruption, and 255 if parallel itself failed.
set -euo pipefail

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ || ! $3 =~ ^(solve|rate|compare)$ ]]; then
  echo "usage: shards_parallel.sh N FOLDER solve|rate|compare INPUT... [OPTION]..." >&2
  exit 2
fi

run_shard() {
  local number=$1 code=0
  eval "set -- $NINEFOLD_JOB"
  local stop=$1 program=$2 count=$3 output=$4/shard-$number command=$5
  shift 5
  local results=$output/results.csv
  [[ $command == compare ]] || output+=.csv results=$output
  [[ ! -e $stop ]] || return 130

  # Exit code 1 means rows with no verdict, or that the loader could not start the program. Once it
  # starts, --resume refuses another job's manifest, so the one that is left speaks for this job.
  [[ $("$program" --version) == ninefold\ * ]] || fail "$program does not start on $HOSTNAME"
  "$program" "$command" --shard="$number/$count" --resume --threads=1 --output="$output" "$@" ||
    code=$?
  ((code != 130)) || : >"$stop"
  ((code <= 1)) || return "$code"
  grep -q '^ *"finished": true' -- "$results.manifest.json" || fail "$output is not finished"
}

fail() {
  echo "error: $1" >&2
  exit 2
}

# Parallel cannot halt on one exit code alone, so an interrupted shard leaves this file.
stop=$2/.interrupted-$$
trap 'if [[ -e $stop ]]; then rm -- "$stop"; exit 130; fi' EXIT
trap 'exit 130' INT

# The arguments travel in the environment, where parallel cannot mistake a name with {} for its own.
printf -v NINEFOLD_JOB '%q ' "$stop" "${NINEFOLD:-ninefold}" "$@"
export NINEFOLD_JOB PARALLEL_SHELL=bash
export -f run_shard fail

mkdir -p -- "$2"
seq "$1" | parallel --env run_shard,fail,NINEFOLD_JOB --tagstring 'shard {}:' run_shard {}
