#include "device/gl/source.h"

#include <assert.h>
#include <string.h>

// A name without a folder is that of a kernel, which lies directly in a family's folder.
static bool has_name(const char *path, const char *name, size_t length) {
  if (!memchr(name, '/', length) && strncmp(path, "lib/", 4) != 0)
    path = strchr(path, '/') + 1;
  return strlen(path) == length && memcmp(path, name, length) == 0;
}

static const char *find_file(const char *name, size_t length) {
  const ShaderFile *file = shader_files;
  while (file->name && !has_name(file->name, name, length))
    file++;
  assert(file->name);
  return (const char *)file->text;
}

static void add_expanded(Text *text, const char *rest) {
  static const char directive[] = "#include \"";
  for (const char *found; (found = strstr(rest, directive));) {
    const char *name = found + sizeof directive - 1;
    text_add(text, "%.*s", (int)(found - rest), rest);
    add_expanded(text, find_file(name, strcspn(name, "\"")));
    rest = name + strcspn(name, "\n");
  }
  text_add(text, "%s", rest);
}

void shader_add_file(Text *text, const char *name) {
  add_expanded(text, find_file(name, strlen(name)));
}
