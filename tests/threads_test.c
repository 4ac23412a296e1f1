// Many threads on the CPU alone, so that ThreadSanitizer can watch: it cannot see inside a driver.
#include "support.h"

TEST(threads_change_no_byte) {
  write_text("jobs", "--size 1200x900 -o a.png -o a.exr -o flipped.r16 flip=1\n"
                     "--size 700x400 --blur 30 --normalize --stats --ramp fire -o b.png -o b.tga\n"
                     "--size 800x700 --noise cellular octaves=1 --equalize -o c.npy\n"
                     "--size 64 --seeds 1..40 --tiles 2 --normal-map -o d/{seed}-{x}{y}.png\n"
                     "--size 90 --slices 5 --octaves 2 --work-tile 16 --ao -o e.png -o e.csv\n"
                     "-i a.png --as a --blend multiply with=a amount=1000 -o f.png depth=16\n");
  succeed("set -e; for threads in 1 3 16; do mkdir $threads; cp jobs $threads\n"
          "  (cd $threads; gpunoise --backend cpu --threads $threads --batch jobs >report 2>&1 || "
          "{ cat report; exit 1; })\n"
          "done; diff -r 1 3; diff -r 1 16; test -s 16/f.png");
}

TEST(a_failure_stops_every_thread) {
  const Outcome outcome =
      shell("gpunoise --backend cpu --threads 8 --size 2048 -o a.png -o /dev/full");
  assert_int_equal(outcome.status, 1);
  assert_string_equal(outcome.err, "gpunoise: cannot write /dev/full: No space left on device\n");
}

GROUP(threads, CASE(threads_change_no_byte), CASE(a_failure_stops_every_thread))
