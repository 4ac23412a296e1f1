# shellcheck shell=bash
# The scripts of read_ahead_threads_test.c.

a_damaged_file_among_many_fails_only_its_own_job() {
  gpunoise -s 32 --seeds 1..100 --ramp terrain -o 'in/{seed}.png'
  truncate -s 200 in/37.png
  rm in/90.png
  for threads in 1 8; do
    status=0
    gpunoise --threads $threads --seeds 1..100 -i 'in/{seed}.png' -o "$threads/{seed}.dds" 2>"$threads.log" || status=$?
    [ $status = 1 ]
  done
  grep -q 'seed 37: .*in/37.png.*truncated' 8.log
  grep -q '2 of 100 jobs failed' 8.log
  cmp 1.log 8.log
  diff -r 1 8
  [ "$(find 8 -type f | wc -l)" = 98 ]
}

# Line 2 replaces what line 1 has read and line 3 reads. Line 4 changes the pool of threads.
a_job_reads_what_the_jobs_before_it_left() {
  for threads in 1 4; do
    gpunoise -s 32 --seeds 1..6 --out-dir $threads -o '{seed}.png'
    (cd $threads && gpunoise --threads $threads --batch -) <<'LINES'
-i 1.png -o a.png
-i 2.png --invert -o 1.png
-i 1.png -o b.png
--threads 3 -i 3.png -o 4.png
-i 4.png -o c.png
-i 5.png -o d.png
-i 6.png -o e.png
LINES
  done
  diff -r 1 4
  cmp 4/b.png 4/1.png
  cmp 4/c.png 4/3.png
}

# The raw file takes its shape from the first input, which the dry run does not know.
inputs_of_one_job_are_read_with_their_own_keys() {
  gpunoise -s 64x16 -o a.png --noise -o b.r8 --noise -o c.png
  for threads in 1 4; do
    gpunoise --threads $threads -i a.png --as a -i b.r8 --as b -i c.png flip=1 --as c --pack a,b,c -o $threads.png
  done
  cmp 1.png 4.png
}
