#!/usr/bin/env bash
# Submits an experiment to Slurm: a job array with one task for each shard, and a merge that waits for them all.
#
#   experiments/slurm.sh [--extend] CONFIG SHARDS DIR [SBATCH OPTION...]
#   experiments/slurm.sh experiments/size.json 20 results/size --time=2:00:00 --cpus-per-task=4
#
# After a time limit or any other stop, submit the same line again: each shard resumes.
# Jobs run this checkout with `deno`. To use another command, set LIFESWEEP to its path.
set -euo pipefail

extend=
if [[ ${1:-} == --extend ]]; then
  extend=--extend
  shift
fi
if [[ $# -lt 3 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 [--extend] CONFIG SHARDS DIR [SBATCH OPTION...]" >&2
  exit 2
fi
config=$1
shards=$2
out=$3
shift 3

# sbatch takes any unique start of a long option, and short ones that have no value may share a dash.
for option in "$@"; do
  if [[ $option =~ ^(--qu(i|ie|iet)?$|-[HOQsvW]*Q) ]]; then
    echo "Leave out $option: with it, sbatch does not say the job's id, which the merge has to wait for." >&2
    exit 2
  elif [[ $option =~ ^(--ch(d|di|dir)?(=|$)|-[HOsvW]*D) ]]; then
    echo "Leave out $option: the config and the folder are found from here. Go to that folder first." >&2
    exit 2
  fi
done

# The highest index of an array is one less than MaxArraySize, and max_array_tasks may allow fewer still.
settings=$(scontrol show config 2>/dev/null) || true
if [[ $settings =~ MaxArraySize\ *=\ *([0-9]+) ]] && ((shards >= BASH_REMATCH[1])); then
  array_size=${BASH_REMATCH[1]}
  echo "This cluster's MaxArraySize is $array_size: use at most $((array_size - 1)) shards, with more CPUs for each." >&2
  exit 2
fi
if [[ $settings =~ max_array_tasks=([0-9]+) ]] && ((shards > BASH_REMATCH[1])); then
  echo "This cluster's max_array_tasks is ${BASH_REMATCH[1]}: use at most so many shards, with more CPUs for each." >&2
  exit 2
fi

# Under --export=NONE a job inherits nothing, so it is handed what it needs to find and start the program.
lifesweep=(/usr/bin/env)
for name in PATH HOME XDG_CACHE_HOME DENO_DIR LIFESWEEP_VECTORS; do
  [[ -z ${!name:-} ]] || lifesweep+=("$name=${!name}")
done
if [[ -n ${LIFESWEEP:-} ]]; then
  lifesweep+=("$LIFESWEEP")
elif command -v deno >/dev/null; then
  lifesweep+=(deno task --quiet --config "$(cd "$(dirname "$0")/.." && pwd)/deno.json")
else
  lifesweep+=(lifesweep)
fi
unset INIT_CWD # Left by an outer npm or deno task, it would misplace relative paths.
unset SBATCH_ARRAY_INX

# The user's --array may limit how many shards run at once, as in --array=1-20%4. The merge must stay one job.
merge_options=()
is_array_value=false
for option in "$@"; do
  if $is_array_value; then
    is_array_value=false
  elif [[ $option =~ ^(-a|--ar(r|ra|ray)?)$ ]]; then
    is_array_value=true
  elif [[ ! $option =~ ^(-a|--ar(r|ra|ray)?=) ]]; then
    merge_options+=("$option")
  fi
done

# Finds a bad config before it waits in the queue, and fetches the libraries while there is a network.
"${lifesweep[@]}" run "$config" --out "$out" $extend --shard "1/$shards" --dry-run >&2

# Paths reach the jobs as arguments and never as script text, so any character in them is safe.
array=$(
  sbatch --parsable --job-name=lifesweep --array="1-$shards" "$@" /dev/stdin "$shards" \
    "${lifesweep[@]}" run "$config" --out "$out" $extend <<'JOB'
#!/bin/sh
shards=$1
shift
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
JOB
)
if [[ -z $array ]]; then
  echo "sbatch gave no job's id, so no merge is submitted." >&2
  exit 1
fi
# Given several clusters, sbatch picks one and adds its name. A job can wait only for another on the same cluster.
[[ $array != *";"* ]] || merge_options+=("--clusters=${array#*;}")
array=${array%%;*}

# Without --kill-on-invalid-dep, a failed shard would leave the merge pending for ever.
merge=$(
  sbatch --parsable --job-name=lifesweep-merge ${merge_options[@]+"${merge_options[@]}"} \
    --dependency="afterok:$array" --kill-on-invalid-dep=yes /dev/stdin "${lifesweep[@]}" merge "$out" <<'JOB'
#!/bin/sh
exec "$@"
JOB
)
echo "Submitted the shards as job $array, and their merge as job ${merge%%;*}."
