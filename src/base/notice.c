#include "base/notice.h"

#include <string.h>

bool notice_add(Notice **list, Arena *arena, NoticeKind kind, const char *text) {
  const Notice notice = {.kind = kind, .text = arena_string(arena, text)};
  for (; *list; list = &(*list)->next)
    if (strcmp((*list)->text, text) == 0)
      return true;
  *list = notice.text ? arena_copy(arena, &notice, sizeof notice) : NULL;
  return *list != NULL;
}
