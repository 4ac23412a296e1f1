// What is worth telling the user, and is no error. Only the command line prints these.
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef enum { NOTICE_WARNING, NOTICE_DETAIL } NoticeKind; // A detail is for -v.

typedef struct Notice {
  struct Notice *next;
  NoticeKind kind;
  const char *text;
} Notice;

// Adds one to the end of the list, with a copy of the text. False when out of memory.
bool notice_add(Notice **list, Arena *arena, NoticeKind kind, const char *text);
