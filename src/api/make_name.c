// The sets here were found with GNU Make 4.3, Ninja 1.11 and CMake 3.25.
#include "api/make_name.h"

#include <string.h>

#include "os/path.h"

#define WILDCARDS "*?["
#define ESCAPED " #:;=%|" WILDCARDS

static bool has_control(const char *name) {
  for (; *name; name++)
    if ((unsigned char)*name < ' ' || *name == '\x7F')
      return true;
  return false;
}

// Make takes .NAME and define for orders.
static bool is_keyword(const char *name) {
  const char *last = path_name(name);
  if (*last == '.' && !last[1 + strspn(last + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")])
    return true;
  return strcmp(last, "define") == 0 || strcmp(last, "undefine") == 0;
}

bool make_name_may_stand_alone(const char *name) {
  return !has_control(name) && !is_keyword(name) && !strchr(name, '\\');
}

// Make takes ~ for a home folder, a(b) for a member of an archive, and a& for a group of targets.
// It drops a first ./ and a last space, and expands wildcards before it looks for patterns.
static bool confuses_make(const char *name) {
  if (name[strspn(name, "./")] == '~' || strchr(" )&\\", name[strlen(name) - 1]))
    return true;
  return has_control(name) || is_keyword(name) || (strchr(name, '%') && strpbrk(name, WILDCARDS)) ||
         (strchr(name, '\\') && strpbrk(name, ESCAPED));
}

NameReaders make_name_readers(const char *name) {
  if (confuses_make(name))
    return READ_BY_NONE;
  name += path_drive_length(name);
  // CMake drops the folders before a ~, and then gives it to Make.
  return strstr(name, "/~") || strpbrk(name, ":;=%|\\'\"`&^<>" WILDCARDS) ? READ_BY_MAKE
                                                                          : READ_BY_ALL;
}

// Make looks for = and ; before it reads escapes, but not inside a function. There, a colon
// also cannot end what Ninja takes for a word. Make keeps a backslash before a character that means
// nothing in that place. On Windows they all know a drive's colon.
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
