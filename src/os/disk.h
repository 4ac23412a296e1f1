// The system calls that output files are made of. Each sets errno when it fails, and a descriptor
// is then NO_DESCRIPTOR.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "os/system.h"

enum { NO_DESCRIPTOR = -1 };

Descriptor disk_open_stdout(void);
Descriptor disk_open_stream(const char *path);
Descriptor disk_create(const char *path); // It fails with EEXIST if there is such a file.

// Few systems can do this. Such a file leaves nothing behind even when the process is killed.
Descriptor disk_create_nameless(const char *folder);
bool disk_give_name(Descriptor nameless, const char *path);

bool disk_write(Descriptor descriptor, const void *data, size_t size);
bool disk_seek(Descriptor descriptor, uint64_t offset);
bool disk_close(Descriptor descriptor);

bool disk_is_writable(const char *path);
void disk_copy_mode(const char *from, Descriptor to); // Where files have modes.

bool disk_make_folder(const char *path); // It is no failure that it exists.
bool disk_link(const char *path, const char *second_name);
bool disk_rename(const char *from, const char *to); // It replaces `to` at one stroke.
void disk_remove(const char *path);
