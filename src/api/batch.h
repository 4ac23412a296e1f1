// Iterates over the commands of a run: the lines of a --batch file, or else the single command.
#pragma once

#include "lang/command.h"

// Set `outer`, and zero the rest.
typedef struct {
  const Command *outer;
  Buffer text;
  Scanner scanner;
  bool has_returned; // Without --batch: batch_next has returned the outer command.
} Batch;

typedef struct {
  const Command *command; // NULL for the blank lines that may end a batch.
  int line;               // 0 without --batch.
  Command parsed;
} BatchLine;

bool batch_open(Batch *batch, Error *error);
void batch_rewind(Batch *batch);

bool batch_is_done(const Batch *batch);

// Parses the next line. Lines are parsed again on each pass, so that memory does not grow with
// their number. `line` must not move, and needs batch_line_free even after a failure.
bool batch_next(Batch *batch, BatchLine *line, Error *error);
void batch_line_free(BatchLine *line);

// Prefixes the message with the batch's name and the line number, if any. Always returns false.
bool blame_line(const Batch *batch, int line, Error *error);

void batch_close(Batch *batch);
