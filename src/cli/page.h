// Lays out the text of --help within the page's width.
#pragma once

#include "base/text.h"

typedef struct {
  Line term; // What is typed, with placeholders.
  Line text; // What it means, with its default.
} HelpEntry;

// The cursor must already be at column `indent`.
void print_wrapped(int indent, const char *text);

// Prints the term and its text in two columns.
void print_entry(HelpEntry entry);
