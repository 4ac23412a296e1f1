// Reads text files with any common encoding and line ending.
#pragma once

#include "io/storage.h"

// The file is added to the list of --watch. Call buffer_free on `bytes` even after a failure.
bool read_whole_file(const Storage *storage, const char *path, size_t most_bytes, Buffer *bytes,
                     Error *error);

// Likewise, and then converts UTF-16 to UTF-8 and applies text_tidy. Other bytes are not validated.
bool read_text_file(const Storage *storage, const char *path, size_t most_bytes, Buffer *text,
                    Error *error);

// Drops the byte order mark, and makes every line end in \n.
void text_tidy(Buffer *text);
