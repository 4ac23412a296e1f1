// The sets of characters here were found by testing GNU Make 4.3, Ninja 1.11 and CMake 3.25.
#include "api/make_name.h"

#include <string.h>

#include "os/path.h"

#define WILDCARDS "*?["
#define ESCAPED " #:;=%|" WILDCARDS

static bool has_ascii_control(const char *name) {
  for (; *name; name++)
    if ((unsigned char)*name < ' ' || *name == '\x7F')
      return true;
  return false;
}

// Make treats .NAME as a special target, and define and undefine as directives.
static bool is_keyword(const char *name) {
  const char *last = path_name(name);
  if (*last == '.' && last[1] && !last[1 + strspn(last + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")])
    return true;
  return strcmp(last, "define") == 0 || strcmp(last, "undefine") == 0;
}

bool make_name_may_stand_alone(const char *name) {
  return !has_ascii_control(name) && !is_keyword(name) && !strchr(name, '\\');
}

// Make reads ~ as a home folder, a(b) as an archive member, and a& as a group of targets. It drops
// a leading ./ and a trailing space, and expands wildcards before it looks for % patterns.
static bool make_misreads(const char *name) {
  if (name[strspn(name, "./")] == '~' || strchr(" )&\\", name[strlen(name) - 1]))
    return true;
  return has_ascii_control(name) || is_keyword(name) ||
         (strchr(name, '%') && strpbrk(name, WILDCARDS)) ||
         (strchr(name, '\\') && strpbrk(name, ESCAPED));
}

NameReaders make_name_readers(const char *name) {
  if (make_misreads(name))
    return READ_BY_NONE;
  name += path_drive_length(name);
  // CMake drops the folders before a ~, and passes the rest to Make.
  return strstr(name, "/~") || strpbrk(name, ":;=%|\\'\"`&^<>" WILDCARDS) ? READ_BY_MAKE
                                                                          : READ_BY_ALL;
}

// Make looks for = and ; before it handles escapes, except inside a function call, so those go in
// $(strip). So does a colon, which would otherwise end a word for Ninja. A character that is not
// special in its position is left unescaped, because Make would keep the backslash. On Windows, all
// the tools understand the colon of a drive.
void make_name_add(Text *rule, const char *name, bool is_target) {
  text_add(rule, "%.*s", path_drive_length(name), name);
  for (name += path_drive_length(name); *name; name++) {
    if (*name == '=')
      text_add(rule, "$(strip =)");
    else if (*name == ';' || *name == ':')
      text_add(rule, "$(strip \\%c)", *name);
    else if (*name == '$')
      text_add(rule, "$$");
    else if (strchr(ESCAPED, *name) && *name != (is_target ? '|' : '%'))
      text_add(rule, "\\%c", *name);
    else
      text_add(rule, "%c", *name);
  }
}
