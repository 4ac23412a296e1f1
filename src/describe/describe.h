// Writes the parts of the manual, the completions and the colouring that are generated from the
// descriptors. The caller checks the stream for errors.
#pragma once

#include <stdio.h>

void write_man_title(FILE *to);
void write_man_reference(FILE *to);
void write_markdown_reference(FILE *to);

// Shell functions for complete.sh, in the syntax that bash and zsh share.
void write_completion_tables(FILE *to);

void write_textmate_grammar(FILE *to);
void write_vim_rules(FILE *to);
