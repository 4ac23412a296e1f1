#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bytes of the character that the text starts with; 0 if that is not UTF-8, or is the end.
size_t utf8_length(const char *text);
