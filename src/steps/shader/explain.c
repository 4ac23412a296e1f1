// Restates a compiler's error in terms of the user's own files, lines and names.
#include <string.h>

#include "base/rect.h"
#include "steps/shader/shader.h"

enum { QUOTED_BYTES = 400 };

// Undoes the renaming of the user's identifiers by the files of shaders/shader/dialects/.
static void restore_names(const char *message, Text *restored) {
  static const char *const names[][2] = {{"gn_texture", "texture2D"},
                                         {"gn_result", "gl_FragColor"},
                                         {"gn_place", "gl_FragCoord"},
                                         {"gn_own_", ""},
                                         {"gn_", ""}};
  for (const char *found; (found = strstr(message, "gn_"));) {
    int i = 0;
    while (strncmp(found, names[i][0], strlen(names[i][0])) != 0)
      i++;
    const bool starts_word = found == message || strchr(" `'\"(,", found[-1]);
    text_add(restored, "%.*s%s", (int)(found - message), message, names[i][starts_word]);
    message = found + strlen(names[i][0]);
  }
  text_add(restored, "%s", message);
}

static void blame_code_line(const CodeLine *line, const char *message, Error *error) {
  const char *text = line->text + strspn(line->text, " \t");
  error_set(error, STATUS_FAILED, "%s:%d: %s\n    %.*s", line->file, line->number, message,
            (int)smaller((int64_t)strcspn(text, "\n"), QUOTED_BYTES), text);
}

// Code copied from a web page often has these characters, and compilers then give a misleading
// error.
static const char *describe_character(const char *text) {
  static const char *const known[][2] = {
      {"\u00A0", "a no-break space"},   {"\u202F", "a no-break space"},
      {"\u200B", "a zero-width space"}, {"\u3000", "a wide space"},
      {"\uFEFF", "a byte order mark"},  {"\u2212", "a typographic minus"},
      {"\u2013", "a typographic dash"}, {"\xA0", "a no-break space"}};
  for (int i = 0; i < COUNT(known); i++)
    if (strncmp(text, known[i][0], strlen(known[i][0])) == 0)
      return known[i][1];
  return "a character that is not ASCII";
}

void shader_explain(const Diagnosis *diagnosis, const Code *code, int lines_before, Error *error) {
  const CodeLine *lines = (const CodeLine *)code->lines.data;
  const int64_t count = (int64_t)(code->lines.size / sizeof(CodeLine));
  const int64_t index = diagnosis->line - 1 - lines_before;
  const bool has_line = index >= 0 && index < count;
  const char *non_ascii = (const char *)code->text.data;
  while (*non_ascii && (unsigned char)*non_ascii < 0x80)
    non_ascii++;
  Text message = {0};
  if (*non_ascii && (!has_line || code_line_at(code, non_ascii) == &lines[index])) {
    text_add(&message, "this line has %s, which GLSL allows only in comments; retype it",
             describe_character(non_ascii));
    blame_code_line(code_line_at(code, non_ascii), text_string(&message), error);
  } else {
    restore_names(diagnosis->message, &message);
    if (has_line)
      blame_code_line(&lines[index], text_string(&message), error);
    else
      error_set(error, STATUS_FAILED, "%s: %s", code->name, text_string(&message));
  }
  if (message.failed)
    (void)fail_memory(error);
  buffer_free(&message.buffer);
}
