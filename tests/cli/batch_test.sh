# shellcheck shell=bash
# The scripts of batch_test.c.

run_single_commands() {
  mkdir one
  gpunoise -s 40 --seed 5 -o one/a.png
  gpunoise -s 40 --seed 9 -o one/c.npy
  gpunoise --seed 5 --size 700x500 --noise simplex --normalize -o one/b.png
  for seed in 3 7 8; do
    gpunoise -s 40 --seed "$seed" -o - format=r16 >"one/{00$seed}.r16"
  done
}

# The shards together must write what the whole batch does.
list_each_shards_files() {
  mkdir whole joined 1 2 3
  (cd whole && gpunoise -s 16 --batch ../jobs)
  for shard in 1 2 3; do
    (cd "$shard" && gpunoise -s 16 --batch ../jobs --shard "$shard/3" && echo *)
  done
  cp [123]/* joined
  diff -r whole joined
  gpunoise --shard 2/2 -o none.png
  test ! -e none.png
}

run_3000_jobs_with_40_descriptors() {
  seq 3000 | sed 's|.*|--seed & -o out/&.png|' >./jobs
  ulimit -n 40
  gpunoise -s 8 --threads 4 --batch jobs
  test "$(find out -type f | wc -l)" = 3000
}

parallel_processes_can_create_the_same_folder() {
  local pids=()
  for seed in {1..16}; do
    gpunoise -s 300 --seed "$seed" -o "new/deep/$seed.png" -o new/same.png &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do
    wait "$pid"
  done
  test "$(find new -type f | wc -l)" = 17
  gpunoise -i new/same.png --stats
}

check_results_of_ordered_lines() {
  cmp old.npy before.npy
  gpunoise --size 900 --invert --format npy -o - | cmp - b.npy
  test ! -e d.png
  cmp last.png stale.png
}
