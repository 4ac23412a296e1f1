// The functions of gpunoise.h, beside the command.
#include "gpunoise.h"
#include "support.h"

static void run(gpunoise_context *context, const char *words) {
  expect(gpunoise_run(context, words) == GPUNOISE_OK, "%s: %s", words, gpunoise_error(context));
}

// The context must still work afterwards.
static void expect_status(gpunoise_context *context, gpunoise_status found, gpunoise_status wanted,
                          const char *message) {
  expect(found == wanted, "the status is %d: %s", found, gpunoise_error(context));
  expect_contains(gpunoise_error(context), message);
  run(context, "-s 1 --math 0.2 -o works.r8");
  assert_int_equal(*(const uint8_t *)gpunoise_output_at(context, 0)->data, 51);
  assert_string_equal(gpunoise_error(context), "");
}

static void expect_failure(gpunoise_context *context, const char *words, gpunoise_status wanted,
                           const char *message) {
  const gpunoise_status found = gpunoise_run(context, words);
  assert_null(gpunoise_output_at(context, 0));
  expect_status(context, found, wanted, message);
}

static void set_text(gpunoise_context *context, const char *name, const char *content) {
  assert_int_equal(gpunoise_set_input(context, name, content, strlen(content)), GPUNOISE_OK);
}

static void expect_file(const gpunoise_output *output, const char *path) {
  const Bytes wanted = read_file(path);
  expect(output && output->size == wanted.size &&
             memcmp(output->data, wanted.data, wanted.size) == 0,
         "%s differs from the command's", path);
}

QUICK_TEST(words_may_define_images_call_the_library_and_load_a_set_from_memory) {
  gpunoise_context *context = gpunoise_create(NULL);
  set_text(context, "parts/darken.recipe", "--param by=1 type=image\ndark = v * by");
  run(context, "-s 32\nhalf = 0.5\n--call bricks --call parts/darken by=half -o set/{map}.png\n");
  succeed("gpunoise -s 32 --call bricks --math v/2 -o {map}.png");
  const Bytes normals = read_file("normal.png");
  expect_file(gpunoise_output_at(context, 2), "albedo.png");
  assert_int_equal(gpunoise_set_input(context, "set/wall_n.png", normals.data, normals.size),
                   GPUNOISE_OK);
  run(context, "--material from=set albedo=#fff -o {map}.png");
  expect_file(gpunoise_output_at(context, 1), "normal.png");
  gpunoise_destroy(context);
}

// ---- Outputs ----

QUICK_TEST(every_format_has_the_bytes_of_the_command) {
  const char *words =
      "-s 70x44 --seed 5 --ramp terrain -o a.png -o a.exr -o a.tif -o a.tga -o a.jpg -o a.npy "
      "-o a.csv -o a.r8 -o a.dds size=32 -o a.ktx2 size=32 -o a.glb -o b.gltf --tiles 1";
  gpunoise_context *context = gpunoise_create(NULL);
  run(context, words);
  assert_string_equal(succeed("ls"), "");
  succeed("gpunoise %s", words);
  size_t count = 0;
  for (const gpunoise_output *output; (output = gpunoise_output_at(context, count)); count++)
    expect_file(output, output->name);
  assert_int_equal(count, 14);
  const gpunoise_output *raw = gpunoise_find_output(context, "a.r8");
  assert_true(raw->shape.width == 70 && raw->shape.height == 44 && raw->shape.slices == 1 &&
              raw->shape.channels == 3 && raw->shape.depth == 8);
  assert_string_equal(raw->usage, "color");
  assert_null(gpunoise_find_output(context, "b.png"));
  gpunoise_destroy(context);
}

TEST(seeds_sweeps_and_batches_run_as_in_the_command) {
  const char *batch =
      "--seeds 1,2 --sweep r 1 2 --blur {r} -o {r}/{seed}.png\n-i 2/1.png --invert -o last.png\n";
  gpunoise_context *context = gpunoise_create(NULL);
  set_text(context, "jobs", batch);
  run(context, "-s 24 --batch jobs");
  write_text("jobs", batch);
  succeed("gpunoise -s 24 --batch jobs");
  const char *const names[] = {"1/1.png", "1/2.png", "2/1.png", "2/2.png", "last.png"};
  for (int i = 0; i < LENGTH(names); i++) {
    assert_string_equal(gpunoise_output_at(context, (size_t)i)->name, names[i]);
    expect_file(gpunoise_output_at(context, (size_t)i), names[i]);
  }
  gpunoise_destroy(context);
}

// ---- Inputs ----

QUICK_TEST(pixels_go_in_and_come_out_unchanged) {
  const uint16_t pixels[] = {1, 2, 3, 40000, 50000, 65535};
  const gpunoise_shape shapes[] = {
      {2, 1, 1, 3, 16}, {3, 2, 1, 1, 16}, {1, 2, 3, 1, 16}, {3, 1, 1, 4, 8}};
  gpunoise_context *context = gpunoise_create(NULL);
  for (int i = 0; i < LENGTH(shapes); i++) {
    assert_int_equal(gpunoise_set_pixels(context, "photo", pixels, sizeof pixels, shapes[i]),
                     GPUNOISE_OK);
    run(context, text("-i photo -o - format=raw depth=%d", shapes[i].depth));
    const gpunoise_output *output = gpunoise_find_output(context, "-");
    assert_memory_equal(&output->shape, &shapes[i], sizeof shapes[i]);
    assert_memory_equal(output->data, pixels, sizeof pixels);
  }
  gpunoise_clear_inputs(context);
  expect_failure(context, "-i photo -o a.png", GPUNOISE_FAILED, "cannot read photo");
  gpunoise_destroy(context);
}

TEST(wildcards_enter_folders_in_memory) {
  gpunoise_context *context = gpunoise_create(NULL);
  set_text(context, "sets/a/one.pgm", "P5 1 1 255 3");
  set_text(context, "sets/a/two.pgm", "P5 1 1 255 f");
  run(context, "--each sets/**/*.pgm -i {file} -o {dir}/{name}.csv");
  assert_string_equal(gpunoise_output_at(context, 1)->name, "a/two.csv");
  assert_null(gpunoise_output_at(context, 2));
  gpunoise_destroy(context);
}

TEST(recipes_and_shaders_in_memory_find_the_files_beside_them) {
  gpunoise_context *context = gpunoise_create(NULL);
  set_text(context, "art/wall.recipe",
           "\xEF\xBB\xBF--recipe parts/half.recipe\r\n--shader add.glsl channels=1");
  set_text(context, "art/parts/half.recipe", "--math 0.5");
  set_text(context, "art/add.glsl",
           "#include \"amount.glsl\"\nvec4 kernel(ivec2 p) { return source(p) + AMOUNT; }");
  set_text(context, "art/amount.glsl", "#define AMOUNT 0.25");
  if (!host_is_windows) { // There, OpenGL needs allow_glfw and a display.
    run(context, "-s 1 # A comment.\r\n--recipe art/wall.recipe -o a.csv");
    assert_string_equal(gpunoise_output_at(context, 0)->data, "0.75\n");
  }
  run(context, "-s 1 --recipe ./art/parts/half.recipe -o a.csv");
  assert_string_equal(gpunoise_output_at(context, 0)->data, "0.5\n");
  set_text(context, "levels/one/floor.recipe", "--recipe ../.././art/x/../parts/half.recipe");
  run(context, "-s 1 --recipe levels/one/floor.recipe -o a.csv");
  assert_string_equal(gpunoise_output_at(context, 0)->data, "0.5\n");
  expect_failure(context, "--recipe ../art/parts/half.recipe -o a.csv", GPUNOISE_FAILED,
                 "none of the inputs in memory");
  gpunoise_destroy(context);
}

// ---- The disk ----

QUICK_TEST(no_file_is_read_or_written_unless_its_folder_is_allowed) {
  run_script("write_folders");
  gpunoise_context *context = gpunoise_create(NULL);
  expect_failure(context, "-i art/a.png -o a.png", GPUNOISE_FAILED, "no folder that may be read");
  assert_int_equal(gpunoise_allow_folder(context, "art", GPUNOISE_READ), GPUNOISE_OK);
  assert_int_equal(gpunoise_allow_folder(context, "out/", GPUNOISE_WRITE), GPUNOISE_OK);
  const char *const reads[] = {"-i secret.png",
                               "-i art-2/a.png",
                               "-i art/../secret.png",
                               "-i art/link.png",
                               "-i -",
                               "-i /dev/zero",
                               "--recipe secret.recipe",
                               "--shader secret.glsl",
                               "--shader art/include.glsl",
                               "--nbody start=secret.npy"};
  for (int i = 0; i < LENGTH(reads); i++)
    if (!host_is_windows || !strstr(reads[i], "link")) // Wine hides links.
      expect_failure(context, text("%s -o a.png", reads[i]), GPUNOISE_FAILED,
                     "no folder that may be read");
  expect_failure(context, "--batch secret.batch", GPUNOISE_FAILED, "no folder that may be read");
  expect_failure(context, "-o out/a.png --depfile a.d", GPUNOISE_REFUSED,
                 "no folder that may be written");

  run(context, "-i art/a.png --recipe art/a.recipe -o out/new/a.png -o art/b.png -o "
               "out/new/../../secret.png --depfile out/a.d");
  assert_string_equal(gpunoise_output_at(context, 0)->name, "art/b.png");
  expect_file(gpunoise_output_at(context, 1), "out/new/a.png");
  if (!host_is_windows)
    run(context, "-s 9 -o out/link.png");
  succeed("cmp before secret.png; test ! -e art/b.png; grep -q art/a.recipe out/a.d");
  expect_failure(context, "-i out/new/a.png -o a.png", GPUNOISE_FAILED,
                 "no folder that may be read");
  gpunoise_destroy(context);
}

TEST(dots_in_a_path_do_not_keep_an_output_from_its_allowed_folder) {
  succeed("mkdir out other");
  gpunoise_context *context = gpunoise_create(NULL);
  assert_int_equal(gpunoise_allow_folder(context, "other/../out", GPUNOISE_WRITE), GPUNOISE_OK);
  run(context, "-s 4 -o other/../out/a.png -o out/v1..2.png -o out/..new/b.png");
  assert_null(gpunoise_output_at(context, 0));
  succeed("cmp out/a.png out/v1..2.png && cmp out/a.png out/..new/b.png");
  expect_status(context, gpunoise_allow_folder(context, "out/a.png", GPUNOISE_READ),
                GPUNOISE_FAILED, "it is a file");
  // The result does not reveal whether a folder exists outside the allowed one.
  expect_failure(context, "-o other", GPUNOISE_REFUSED, "the extension must be");
  expect_failure(context, "-o missing", GPUNOISE_REFUSED, "the extension must be");
  gpunoise_destroy(context);
}

// ---- Errors ----

QUICK_TEST(faulty_words_give_an_error_that_names_the_cause) {
  gpunoise_context *context = gpunoise_create(NULL);
  set_text(context, "bad.recipe", "--blur 1\n--blurr 2");
  set_text(context, "cut.png", "\x89PNG\r\n\x1A\n");
  expect_failure(context, "--recipe bad.recipe -o a.png", GPUNOISE_REFUSED,
                 "bad.recipe:2: unknown step --blurr");
  expect_failure(context, "--math 'v -o a.png", GPUNOISE_REFUSED, "is not closed");
  expect_failure(context, "--context glfw -o a.png", GPUNOISE_REFUSED, "allow_glfw");
  expect_failure(context, "", GPUNOISE_REFUSED, "nothing to write");
  expect_failure(context, "-i cut.png -o a.png", GPUNOISE_FAILED, "cannot read cut.png");
  expect_failure(context, "-i a\x1B.png -o a.png", GPUNOISE_FAILED, "a\\u001b.png");
  expect_failure(context, "--seeds 1,2 -i {seed}.png -o {seed}.tga", GPUNOISE_FAILED,
                 "2 of 2 jobs failed; the first: seed 1: cannot read 1.png");
  const char *const others[] = {"--help", "--version", "--info", "--bench", "--watch", "--show"};
  for (int i = 0; i < LENGTH(others); i++)
    expect_failure(context, text("-o a.png %s", others[i]), GPUNOISE_REFUSED, "is for the command");
  gpunoise_destroy(context);
}

QUICK_TEST(null_and_short_buffers_are_refused) {
  const uint8_t pixels[12] = {0};
  gpunoise_context *context = gpunoise_create(NULL);
  const struct {
    const void *data;
    gpunoise_shape shape;
    const char *message;
  } cases[] = {{NULL, {2, 2, 1, 3, 8}, "is NULL"},
               {pixels, {2, 2, 1, 4, 8}, "takes 16 bytes, and the buffer has 12"},
               {pixels, {6, 1, 1, 2, 8}, "1, 3 or 4 channels"},
               {pixels, {2, 2, 0, 3, 8}, "at least 1"},
               {pixels, {INT64_MAX, INT64_MAX, 1, 3, 8}, "photo: "}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_status(
        context,
        gpunoise_set_pixels(context, "photo", cases[i].data, sizeof pixels, cases[i].shape),
        GPUNOISE_REFUSED, cases[i].message);
  expect_status(context, gpunoise_set_input(context, NULL, pixels, 1), GPUNOISE_REFUSED,
                "needs a name");
  assert_int_equal(gpunoise_set_input(context, "empty.recipe", NULL, 0), GPUNOISE_OK);
  run(context, "-s 1 --recipe empty.recipe -o a.png");
  expect_status(context, gpunoise_run(context, NULL), GPUNOISE_REFUSED, "NULL");
  expect_status(context, gpunoise_allow_folder(context, NULL, GPUNOISE_READ), GPUNOISE_REFUSED,
                "needs a name");
  expect_status(context, gpunoise_allow_folder(context, "missing", GPUNOISE_READ), GPUNOISE_FAILED,
                "missing");
  gpunoise_destroy(context);
  assert_int_equal(gpunoise_run(NULL, "-o a.png"), GPUNOISE_REFUSED);
  assert_string_equal(gpunoise_error(NULL), "the context is NULL");
  assert_null(gpunoise_find_output(NULL, "a.png"));
  gpunoise_destroy(NULL);
}

// ---- What the host sets and is told ----

typedef struct {
  gpunoise_context *context;
  double last, cancel_from;
  bool cancels_by_call;
  char told[4][2048];
} Host;

static int on_progress(void *user, double fraction) {
  Host *host = user;
  host->last = fraction;
  if (fraction >= host->cancel_from && host->cancels_by_call)
    gpunoise_cancel(host->context);
  return fraction >= host->cancel_from && !host->cancels_by_call;
}

static void on_message(void *user, gpunoise_message kind, const char *message) {
  char *told = ((Host *)user)->told[kind];
  snprintf(told + strlen(told), 2048 - strlen(told), "%s", message);
}

TEST(progress_is_told_and_a_run_can_be_cancelled) {
  Host host = {0};
  host.context = gpunoise_create(&(gpunoise_options){.progress = on_progress, .user = &host});
  const char *const jobs[] = {"-s 1500 --octaves 2 --blur 1 -o a.png", "-s 256 --erode -o a.png",
                              "-s 8 --seeds 1..99 -o {seed}.png", "-s 256 --noise blue --stats",
                              "-s 1500 --shape circle --scatter 300 size=2 --stats"};
  for (int i = 0; i < 2 * LENGTH(jobs); i++) {
    host = (Host){host.context, .cancel_from = 0.2, .cancels_by_call = i % 2};
    const gpunoise_status status =
        gpunoise_run(host.context, text("--backend cpu %s", jobs[i / 2]));
    assert_true(host.last >= 0.2 && host.last < 0.9);
    assert_null(gpunoise_output_at(host.context, i / 2 == 2 ? 90 : 0));
    host.cancel_from = 2;
    expect_status(host.context, status, GPUNOISE_CANCELLED, "cancelled");
    expect_near(host.last, 1, 1e-9);
  }
  gpunoise_destroy(host.context);
}

TEST(update_and_each_keep_to_the_allowed_folders) {
  skip_on_windows();
  succeed("mkdir -p read both/in outside; gpunoise -s 4 --seed 9 -o read/a.png -o both/in/a.png -o "
          "outside/a.png; "
          ": >outside/f; ln -s ../outside/f both/.gpunoise-update; ln -s ../outside both/out");
  gpunoise_context *context = gpunoise_create(NULL);
  gpunoise_allow_folder(context, "read", GPUNOISE_READ);
  gpunoise_allow_folder(context, "both", GPUNOISE_READ | GPUNOISE_WRITE);
  for (int i = 0; i < 2; i++) {
    run(context, "--update -s 4 -o read/a.png");
    assert_non_null(gpunoise_find_output(context, "read/a.png"));
    run(context, "--update -s 4 -o both/a.png");
  }
  assert_string_equal(succeed("ls -A read; cat outside/f"), "a.png\n");
  run(context, "--each both/*/*.png -i {file} -o {dir}.png");
  assert_non_null(gpunoise_find_output(context, "in.png"));
  assert_null(gpunoise_output_at(context, 1));
  gpunoise_destroy(context);
}

// A solver that is cancelled while it builds its grids must not go on to use them.
TEST(a_solver_can_be_cancelled_at_any_point) {
  Host host = {0};
  gpunoise_context *context =
      gpunoise_create(&(gpunoise_options){.progress = on_progress, .user = &host});
  for (int i = 1; i <= 4; i++) {
    host.cancel_from = 0.05 * i;
    assert_int_equal(gpunoise_run(context, text("--vector scalar --threads 1 -s 2048 --seed %d "
                                                "--octaves 1 --as m --fill mask=m --stats",
                                                i)),
                     GPUNOISE_CANCELLED);
  }
  gpunoise_destroy(context);
}

TEST(reports_and_warnings_go_to_the_host) {
  Host host = {0};
  gpunoise_context *context =
      gpunoise_create(&(gpunoise_options){.message = on_message, .user = &host});
  run(context, "-v -s 4 --transform rotate=9 --stats --math 0.25 --stats -o a.png");
  expect_contains(host.told[GPUNOISE_REPORT], "min    0.25\nmax    0.25\n");
  expect_contains(host.told[GPUNOISE_WARNING], "does not tile");
  expect_contains(host.told[GPUNOISE_DETAIL], "wrote a.png");
  gpunoise_destroy(context);
}

TEST(words_cannot_raise_the_threads_and_memory_of_the_host) {
  Host host = {0};
  gpunoise_context *context =
      gpunoise_create(&(gpunoise_options){1, 64 << 20, .message = on_message, .user = &host});
  run(context, "-v --backend cpu --threads 9 -s 8 -o a.png");
  expect_contains(host.told[GPUNOISE_DETAIL], "1 thread;");
  expect_failure(context, "--backend cpu -s 8192 --memory 9G --equalize -o a.png", GPUNOISE_REFUSED,
                 "raise the memory in the context's options");
  gpunoise_destroy(context);
}
