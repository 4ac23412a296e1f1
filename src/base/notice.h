// Warnings and details for the user. The command prints them, and the library passes them on.
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef enum { NOTICE_WARNING, NOTICE_DETAIL } NoticeKind; // A detail is for -v.

typedef struct Notice {
  struct Notice *next;
  NoticeKind kind;
  const char *text;
} Notice;

// Appends a notice with a copy of the text, unless the list has that text. Returns false when out
// of memory.
bool notice_add(Notice **list, Arena *arena, NoticeKind kind, const char *text);
