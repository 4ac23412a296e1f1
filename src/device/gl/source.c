#include "device/gl/source.h"

#include <assert.h>
#include <string.h>

static const char *find_file(const char *path, size_t length) {
  const ShaderFile *file = shader_files;
  while (file->name && (strlen(file->name) != length || memcmp(file->name, path, length) != 0))
    file++;
  assert(file->name);
  return (const char *)file->text;
}

// Returns the text after the prefix, or NULL if the line does not start with it.
static const char *after(const char *line, const char *prefix) {
  return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static bool starts_other_kernel(const char *line, const char *kernel) {
  const char *name = kernel ? after(line, "KERNEL(") : NULL;
  const char *rest = name ? after(name, kernel) : NULL;
  return name && !(rest && *rest == ',');
}

static void add_expanded(Text *text, const char *source, const char *kernel) {
  const char *pending = source; // The start of what has not been added yet.
  for (const char *line = source; line; line = strchr(line, '\n')) {
    line += *line == '\n';
    const char *path = after(line, "#include \"");
    if (!path && !starts_other_kernel(line, kernel))
      continue;
    text_add(text, "%.*s", (int)(line - pending), pending);
    if (path)
      add_expanded(text, find_file(path, strcspn(path, "\"")), kernel);
    line = pending = path ? path + strcspn(path, "\n") : strstr(line, "\n}\n") + 2;
  }
  text_add(text, "%s", pending);
}

void shader_add_kernel(Text *text, const char *path, const char *kernel) {
  add_expanded(text, find_file(path, strlen(path)), kernel);
}

void shader_add_file(Text *text, const char *path) {
  shader_add_kernel(text, path, NULL);
}
