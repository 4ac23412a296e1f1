// The system calls for writing files. Each function sets errno on failure, and returns false or
// NO_DESCRIPTOR.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "os/system.h"

enum { NO_DESCRIPTOR = -1 };

Descriptor disk_open_stdout(void);
Descriptor disk_open_stream(const char *path);
Descriptor disk_open_to_append(const char *path); // Creates the file if there is none.
Descriptor disk_create(const char *path);         // Fails with EEXIST if the file exists.

// Creates a file without a name (Linux's O_TMPFILE), which vanishes even if the process is killed,
// and later links it into a folder. Both calls fail on other systems.
Descriptor disk_create_nameless(const char *folder);
bool disk_give_name(Descriptor nameless, const char *path);

bool disk_write(Descriptor descriptor, const void *data, size_t size);
bool disk_seek(Descriptor descriptor, uint64_t offset);
bool disk_close(Descriptor descriptor);

bool disk_is_writable(const char *path);
void disk_copy_mode(const char *from, Descriptor to); // Copies Unix permissions.

bool disk_make_folder(const char *path); // Also succeeds if the folder exists.
bool disk_link(const char *path, const char *second_name);
bool disk_rename(const char *from, const char *to); // Replaces `to` atomically.
void disk_remove(const char *path);
