#include "gl/source.h"

#include <string.h>

static bool append_named(Buffer *source, const char *name, size_t length, Error *error) {
  const ShaderFile *file = shader_files;
  while (file->name && (strlen(file->name) != length || memcmp(file->name, name, length) != 0))
    file++;
  if (!file->name)
    return fail(error, "the shader %.*s is not in this build", (int)length, name);

  static const char directive[] = "#include \"";
  for (const char *line = (const char *)file->text; *line;) {
    size_t size = strcspn(line, "\n");
    size += line[size] != 0;
    if (strncmp(line, directive, sizeof directive - 1) == 0) {
      const char *included = line + sizeof directive - 1;
      if (!append_named(source, included, strcspn(included, "\""), error))
        return false;
    } else if (!buffer_append(source, line, size, error)) {
      return false;
    }
    line += size;
  }
  return true;
}

bool append_shader(Buffer *source, const char *name, Error *error) {
  return append_named(source, name, strlen(name), error);
}
