// Text files, however an editor saved them.
#pragma once

#include "io/storage.h"

// Gives the text with no byte order mark, with \n between lines, and from UTF-16 to UTF-8. Other
// bytes pass unchecked. A watch is told of the file. `text` needs buffer_free even after a failure.
bool read_text_file(const Storage *storage, const char *path, size_t most_bytes, Buffer *text,
                    Error *error);

// Drops the byte order mark, and makes every line end in \n.
void text_tidy(Buffer *text);
