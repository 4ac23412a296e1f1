// Full disks, closed pipes, resource limits and signals. The error names its cause, and no file is
// damaged.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

#undef fail
#include "os/memory.h"
#include "os/posix/system_file.h"

#define NO_DRIVER "export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent; "

static void expect_failure(const char *script, const char *cause) {
  write_text("a.png", "earlier");
  const Outcome outcome = shell("%s", script);
  expect(outcome.status == 1, "%s exited with %d: %s", script, outcome.status, outcome.err);
  expect_contains(outcome.err, cause);
  assert_string_equal(succeed("ls -A; cat a.png"), "a.png\nearlier");
}

TEST(a_failed_write_keeps_the_earlier_file) {
  const char *const formats[] = {"png", "raw", "npy", "tga", "bmp", "jpg", "hdr", "exr"};
  for (int i = 0; i < LENGTH(formats); i++) {
    expect_failure(text("ulimit -f 8; gpunoise --backend cpu --format %s -o a.png", formats[i]),
                   "cannot write a.png: File too large");
    expect_failure(text("gpunoise -s 64 --format %s -o a.png -o /dev/full", formats[i]),
                   "cannot write /dev/full: No space left on device");
  }
  expect_failure("gpunoise -s 8 --stats >/dev/full", "No space left on device");
  expect_failure("gpunoise -s 8 -o a.png/b.png", "cannot write a.png/b.png: Not a directory");
  expect_failure("gpunoise -s 8 -o a.png -o . format=png", "cannot write .: Is a directory");
}

QUICK_TEST(a_job_puts_all_its_files_in_place_or_none) {
  expect_failure("ulimit -f 100; gpunoise --size 256 -o a.png -o big.npy flip=1", "File too large");
  expect_failure("gpunoise -s 8 -o a.png -o b.png --depfile /dev/full", "No space left");
  expect_failure("gpunoise -s 8 -o a.png --stats >/dev/full", "No space left");
  expect_failure("gpunoise -s 8 --nbody 4 save=a.png/b.npy -o a.png", "Not a directory");
  expect_failure("gpunoise -s 8 --slices 30 -o a.png -o {slice}.png -o /dev/full flip=1 "
                 "--depfile a.png/d",
                 "No space left");
  // Only the last rename shows that its name has become a folder.
  const Outcome outcome = shell("gpunoise -s 8 -o a.png -o new.png -o d/b.png -o d format=png");
  expect_contains(outcome.err, "cannot write d: Is a directory");
  assert_string_equal(succeed("rmdir d; ls -A; cat a.png"), "a.png\nearlier");
}

TEST(closed_standard_streams_damage_no_file) {
  const char *job = "gpunoise -s 64 --seeds 1..20 -v --json --stats -o {seed}.png --depfile d";
  succeed("mkdir sound && cd sound && %s", job);
  for (int closed = 1; closed < 8; closed++)
    succeed("rm -rf out; mkdir out && cd out && %s %s %s %s && diff -r . ../sound", job,
            closed & 1 ? "<&-" : "", closed & 2 ? ">&-" : "", closed & 4 ? "2>&-" : "");
  succeed("rm -r out sound");
  expect_failure("gpunoise -s 8 -o a.png -o - >&-", "cannot write to stdout: Bad file descriptor");
  expect_failure("gpunoise -s 8 --stats >&-", "cannot write to stdout: it is closed");
  expect_failure("gpunoise -i - -o a.png <&-", "cannot read stdin: Bad file descriptor");
}

TEST(a_closed_pipe_is_an_error) {
  expect_failure("gpunoise -s 2048 -o a.png -o - | true", "Broken pipe");
}

TEST(a_missing_driver_is_an_error_only_when_it_is_needed) {
  expect_failure(NO_DRIVER "gpunoise --backend gpu -o a.png", "no OpenGL context");
  expect_failure("gpunoise --context glfw -o a.png", "GLFW cannot open a window");
  expect_failure("gpunoise --device 63 -o a.png", "there is no device 63");
  succeed(NO_DRIVER "gpunoise -s 8 -o b.png && gpunoise --info | grep -q 'no OpenGL context'");
}

// Under the ulimit, the job must write its usual files or name the resource that ran out. Returns
// whether the job succeeded.
static bool works_under(const char *limit, const char *words, const char *cause) {
  succeed("rm -f *.png; gpunoise %s -o sound.png; echo earlier >a.png", words);
  const Outcome outcome =
      shell("timeout 60 bash -c 'ulimit %s; gpunoise %s -o b.png -o a.png'", limit, words);
  expect(outcome.status == 0 || (outcome.status == 1 && strstr(outcome.err, cause)),
         "under ulimit %s, %s exited with %d: %s", limit, words, outcome.status, outcome.err);
  if (outcome.status == 0)
    succeed("cmp a.png sound.png");
  else
    assert_string_equal(succeed("ls -A; cat a.png"), "a.png\nsound.png\nearlier\n");
  return outcome.status == 0;
}

TEST(stack_and_memory_limits_never_cause_a_crash) {
  skip_if_sanitized(); // The sanitizers reserve terabytes of address space.
  const char *on_cpu = "--backend cpu --threads 64 -s 600 --noise cellular warp=1 --blur 2";
  const char *with_gl = "-s 32 --reaction-diffusion steps=2";
  for (int kilobytes = 64; kilobytes <= 256; kilobytes *= 2) {
    assert_true(works_under(text("-s %d", kilobytes), on_cpu, "stack"));
    assert_true(works_under(text("-s %d", kilobytes), with_gl, "stack"));
  }
  for (int megabytes = 15; megabytes <= 240; megabytes += 15)
    works_under(text("-v %d000", megabytes), on_cpu, "memory");
  for (int megabytes = 100; megabytes <= 900; megabytes += 100)
    works_under(text("-v %d000", megabytes), with_gl, "memory");
  succeed("rm *.png");
  expect_failure("ulimit -n 10; gpunoise -s 8 --slices 12 -o a.png -o {slice}.png",
                 "Too many open files");
}

TEST(a_control_group_limits_the_memory) {
  run_script("write_control_groups");
  assert_true(memory_allowed(".") > 1 << 28);
  write_text("proc/self/cgroup", "0::/job/step\n");
  assert_int_equal(memory_allowed("."), 5000000);
  write_text("proc/self/cgroup", "5:cpu:/job\n4:memory:/docker/1f\n");
  assert_int_equal(memory_allowed("."), 7000000);
}

TEST(a_control_group_limits_the_processors) {
  const struct {
    const char *groups;
    int64_t processors;
  } cases[] = {{"0::/\n", INT64_MAX},
               {"0::/job/step\n", 2},
               {"0::/job/small\n", 1},
               {"5:cpuset:/docker/1f\n4:cpuacct:/docker/1f\n", INT64_MAX},
               {"5:cpuset:/\n4:cpu,cpuacct:/docker/1f\n0::/\n", 3},
               {"4:cpuacct,cpu:/unlimited\n", 3}};
  run_script("write_control_groups");
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("proc/self/cgroup", cases[i].groups);
    assert_int_equal(control_group_processors("."), cases[i].processors);
  }
}

TEST(a_failed_allocation_is_an_error) {
  skip_if_sanitized();
  expect_failure("ulimit -v 200000; gpunoise --backend cpu -s 16384 --format bmp -o a.png",
                 "out of memory");
  expect_failure("ulimit -v 200000; gpunoise --backend cpu -s 16384 --work-tile 16384 --threads 2 "
                 "--format r8 -o a.png",
                 "out of memory");
}

// The second output is a pipe, so the job is surely under way when its first byte arrives.
static void interrupt_job(int number) {
  write_text("a.png", "earlier");
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  const pid_t child = fork();
  if (child == 0) {
    signal(number, SIG_DFL);
    dup2(ends[1], STDOUT_FILENO);
    execl(text("%s/gpunoise", program_folder()), "gpunoise", "-s", "4096", "-o", "a.png", "-o", "-",
          (char *)NULL);
    _exit(127);
  }
  close(ends[1]);
  char first = 0;
  assert_int_equal(read(ends[0], &first, 1), 1);
  kill(child, number);
  int status = 0;
  waitpid(child, &status, 0);
  close(ends[0]);
  expect(WIFSIGNALED(status) && WTERMSIG(status) == number, "status %d", status);
  assert_string_equal(succeed("ls -A; cat a.png"), "a.png\nearlier");
}

QUICK_TEST(a_signal_leaves_nothing_behind) {
  interrupt_job(SIGINT);
  interrupt_job(SIGTERM);
  interrupt_job(SIGHUP);
}

QUICK_TEST(links_pipes_and_devices_are_written_through) {
  run_script("check_links_pipes_and_devices");
  succeed("ln -s loop.png loop.png");
  expect_error(1, "-s 8 -o loop.png", "Too many levels of symbolic links");
}

TEST(an_image_never_goes_to_a_terminal) {
  const Outcome outcome = shell("script -qec 'gpunoise -s 8 -o -' /dev/null");
  assert_int_equal(outcome.status, 2);
  expect_contains(outcome.out, "stdout is a terminal");
}
