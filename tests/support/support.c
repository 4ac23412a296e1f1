#include "support.h"

#undef fail
#include "base/arena.h"

static Arena arena;

void give_up(const char *file, int line, const char *message) {
  print_error("%s\n", message);
  _fail(file, line);
  abort();
}

void *scratch(size_t bytes) {
  void *memory = arena_alloc(&arena, 1, bytes + 1);
  if (!memory)
    abort();
  return memory;
}

const char *text(const char *format, ...) {
  enum { LONGEST = 16384 };
  char whole[LONGEST];
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(whole, sizeof whole, format, arguments);
  va_end(arguments);
  const size_t kept = length < LONGEST ? (size_t)length : LONGEST - 1;
  return memcpy(scratch(kept), whole, kept);
}

void clear_scratch(void) {
  arena_free(&arena);
}

int end_test(void **state) {
  (void)state;
  clear_scratch();
  return host_run("find . -mindepth 1 -delete");
}

const char *source_folder(void) {
  return getenv("GPUNOISE_SOURCE") ? getenv("GPUNOISE_SOURCE") : SOURCE_FOLDER;
}

const char *program_folder(void) {
  return getenv("GPUNOISE_FOLDER") ? getenv("GPUNOISE_FOLDER") : PROGRAM_FOLDER;
}

void copy_inputs(void) {
  succeed("cp '%s'/tests/inputs/* .", source_folder());
}

void copy_font(void) {
  const Bytes font = read_file(text("%s/tests/pinned/sign.ttf", source_folder()));
  write_file("sign.ttf", font.data, font.size);
}

Bytes read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  expect(file, "cannot open %s", path);
  fseek(file, 0, SEEK_END);
  Bytes bytes = {.size = (size_t)ftell(file)};
  bytes.data = scratch(bytes.size);
  rewind(file);
  assert_int_equal(fread(bytes.data, 1, bytes.size, file), bytes.size);
  fclose(file);
  return bytes;
}

void write_file(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  expect(file, "cannot create %s", path);
  assert_int_equal(fwrite(data, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *content) {
  write_file(path, content, strlen(content));
}

static Outcome run_shell(const char *options, const char *format, va_list arguments) {
  char command[16384];
  vsnprintf(command, sizeof command, format, arguments);
  write_text("../command", command);
  const int status = host_run(text("unset DISPLAY WAYLAND_DISPLAY; PATH='%s':$PATH bash %s -o "
                                   "pipefail ../command </dev/null >../out 2>../err",
                                   program_folder(), options));
  return (Outcome){.status = status,
                   .out = (const char *)read_file("../out").data,
                   .err = (const char *)read_file("../err").data};
}

Outcome shell(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const Outcome outcome = run_shell("+e", format, arguments);
  va_end(arguments);
  return outcome;
}

const char *succeed(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const Outcome outcome = run_shell("-e", format, arguments);
  va_end(arguments);
  expect(outcome.status == 0, "%s\nexited with %d: %s%s", read_file("../command").data,
         outcome.status, outcome.out, outcome.err);
  return outcome.out;
}

void expect_error(int status, const char *words, const char *message) {
  const char *const list = "find . -type f -exec cksum {} + | sort";
  const char *before = succeed("%s", list);
  const Outcome outcome = shell("gpunoise %s", words);
  expect(outcome.status == status, "gpunoise %s exited with %d, not %d: %s", words, outcome.status,
         status, outcome.err);
  expect_contains(outcome.err, message);
  assert_string_equal(outcome.out, "");
  assert_string_equal(succeed("%s", list), before);
}
