// The commands of one run: the lines of a --batch, or else the one that was typed.
#pragma once

#include "lang/command.h"

// Set `outer`, and zero the rest.
typedef struct {
  const Command *outer;
  Buffer text;
  Scanner scanner;
  bool given; // Without --batch: the outer command has been handed out.
} Batch;

typedef struct {
  const Command *command; // NULL for the blank lines that may end a batch.
  int line;               // 0 without --batch.
  Command parsed;
} BatchLine;

bool batch_open(Batch *batch, Error *error);
void batch_rewind(Batch *batch);

bool batch_is_done(const Batch *batch);

// Lines are parsed anew on each walk, so that memory does not grow with their count. The line must
// not move, and needs batch_line_free even after a failure.
bool batch_next(Batch *batch, BatchLine *line, Error *error);
void batch_line_free(BatchLine *line);

// Puts the batch's name and the line before the message, if there is a batch. Always false.
bool blame_line(const Batch *batch, int line, Error *error);

void batch_close(Batch *batch);
