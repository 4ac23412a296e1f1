// Many threads on the CPU alone, so that ThreadSanitizer can watch: it cannot see inside a driver.
#include "support.h"

QUICK_TEST(threads_change_no_byte) {
  write_text("jobs", "--size 1200x900 -o a.png -o a.exr -o flipped.r16 flip=1\n"
                     "--size 700x400 --blur 30 --normalize --stats --ramp fire -o b.png -o b.tga\n"
                     "--size 800x700 --noise cellular octaves=1 --equalize -o c.npy\n"
                     "--size 64 --seeds 1..40 --tiles 2 --normal-map -o d/{seed}-{x}{y}.png\n"
                     "--size 90 --slices 5 --octaves 2 --work-tile 16 --ao -o e.png -o e.csv\n"
                     "-i a.png --as a --blend multiply with=a amount=1000 -o f.png depth=16\n");
  run_script("compare_thread_counts");
}

TEST(a_failure_stops_every_thread) {
  skip_on_windows();
  const Outcome outcome =
      shell("gpunoise --backend cpu --threads 8 --size 2048 -o a.png -o /dev/full");
  assert_int_equal(outcome.status, 1);
  assert_string_equal(outcome.err, "gpunoise: cannot write /dev/full: No space left on device\n");
}

// The first file is by far the slowest to finish, since stb encodes it all at once.
TEST(files_are_reported_in_job_order) {
  write_text("jobs", "--size 1500 -o 0.tga\n--size 8 --seeds 1..99 -o {seed}.png\n");
  succeed("gpunoise --backend cpu --threads 8 --json --batch jobs | grep -o '\"path\":\"[0-9]*' | "
          "cut -c9- | diff - <(seq 0 99)");
}
