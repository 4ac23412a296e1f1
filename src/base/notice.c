#include "base/notice.h"

bool notice_add(Notice **list, Arena *arena, NoticeKind kind, const char *text) {
  const Notice notice = {.kind = kind, .text = arena_string(arena, text)};
  while (*list)
    list = &(*list)->next;
  *list = notice.text ? arena_copy(arena, &notice, sizeof notice) : NULL;
  return *list != NULL;
}
