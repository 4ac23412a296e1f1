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
    {"--textmate", write_textmate_grammar},
    {"--vim", write_vim_rules},
    {0},
};

// Returns false if the part is a file that cannot be read.
static bool write_part(FILE *to, const char *part) {
  for (int i = 0; generators[i].option; i++)
    if (strcmp(part, generators[i].option) == 0) {
      generators[i].write(to);
      return true;
    }
  FILE *from = fopen(part, "r");
  if (!from)
    return false;
  for (int byte; (byte = fgetc(from)) != EOF;)
    fputc(byte, to);
  const bool good = !ferror(from);
  return fclose(from) == 0 && good;
}

static int cannot(const char *verb, const char *path) {
  fprintf(stderr, "gpunoise-describe: cannot %s %s: %s\n", verb, path, strerror(errno));
  return STATUS_FAILED;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("gpunoise-describe: needs an output and its parts\n", stderr);
    return STATUS_USAGE;
  }
  if (!freopen(argv[1], "w", stdout))
    return cannot("write", argv[1]);
  for (int i = 2; i < argc; i++)
    if (!write_part(stdout, argv[i]))
      return cannot("read", argv[i]);
  return fflush(stdout) != 0 || ferror(stdout) ? cannot("write", argv[1]) : STATUS_DONE;
}
