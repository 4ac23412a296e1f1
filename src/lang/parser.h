// A variant is built in two passes over its statements. The first applies the settings and collects
// the steps. The second fills in each step's options, whose defaults may come from later settings.
#pragma once

#include "lang/clause.h"

typedef struct {
  const Word *first;         // The first word of the whole variant.
  const Word *next, *end;    // The unread words of the current statement.
  const Word *format;        // The variant's own --format; may be NULL.
  Size typed_size;           // From a --size outside any recipe; 0 if there is none.
  const char *sizing_recipe; // The recipe whose --size has overridden that one; may be NULL.
  Command *command;
  Clause *clauses;
  int clause_count;
  Settings *settings; // Those of the command, or of the call that is being read.
  int step_count;     // Likewise.
} Parser;

// ---- statement.c: the first pass ----

bool set_default_settings(Settings *settings, Error *error);
bool read_program(Parser *parser, Program program, Error *error);

// ---- complete.c: implied steps, and the second pass ----

// Completes the steps of a call, which start at `first`.
void complete_call(Parser *parser, int first);

// Completes the command's own steps, and builds its job.
bool build_job(Parser *parser, Error *error);
