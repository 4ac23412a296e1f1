#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The length in bytes of the first character; 0 if the text is empty or not valid UTF-8.
size_t utf8_length(const char *text);

// The code point of the first character, which must be valid.
uint32_t utf8_code(const char *text);

// Returns the length of the first matching prefix in the NULL-terminated list `starts`, or 0.
size_t starts_with_any(const char *text, const char *const *starts);

// The length in bytes of the first character if it is a space, and otherwise 0. Newlines are not.
size_t space_length(const char *text);
const char *skip_spaces(const char *text);

// Control characters in a user's text could send commands to the terminal. These functions find
// them, except tabs and newlines, and escape them as JSON does (\u001b), truncating to `size`.
enum { ESCAPE_BYTES = 6 };
bool has_controls(const char *text);
void escape_controls(const char *text, char *escaped, size_t size);
