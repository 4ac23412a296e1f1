// gpunoise-describe OUTPUT PART ... joins the parts into one file, while gpunoise is being built.
// A part is a file to copy, or one of the options below.
#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "describe/describe.h"

static const struct {
  const char *option;
  void (*write)(FILE *to);
} generators[] = {
    {"--man-title", write_man_title},
    {"--man", write_man_reference},
    {"--markdown", write_markdown_reference},
    {"--tables", write_completion_tables},
    {0},
};

static bool copy_file(FILE *to, const char *path, Error *error) {
  FILE *from = fopen(path, "r");
  for (int byte; from && (byte = fgetc(from)) != EOF;)
    fputc(byte, to);
  const bool good = from && !ferror(from);
  if (!good)
    (void)fail(error, "cannot read %s: %s", path, strerror(errno));
  if (from)
    fclose(from);
  return good;
}

static bool write_part(FILE *to, const char *part, Error *error) {
  for (int i = 0; generators[i].option; i++)
    if (strcmp(part, generators[i].option) == 0) {
      generators[i].write(to);
      return true;
    }
  return copy_file(to, part, error);
}

static bool write_parts(const char *path, char *const *parts, Error *error) {
  FILE *to = fopen(path, "w");
  if (!to)
    return fail(error, "cannot write %s: %s", path, strerror(errno));
  bool good = true;
  for (; good && *parts; parts++)
    good = write_part(to, *parts, error);
  const bool written = !ferror(to);
  if ((fclose(to) != 0 || !written) && good)
    good = fail(error, "cannot write %s: %s", path, strerror(errno));
  return good;
}

int main(int argc, char **argv) {
  Error error;
  if (argc < 3 ? refuse(&error, "needs an output and its parts")
               : write_parts(argv[1], argv + 2, &error))
    return STATUS_DONE;
  fprintf(stderr, "gpunoise-describe: %s\n", error.message);
  return (int)error.status;
}
