// The small files in which Linux describes the machine.
#pragma once

#include <stdint.h>

// The decimal or hexadecimal number that the file starts with; -1 if there is none.
int64_t system_file_number(const char *folder, const char *name);
