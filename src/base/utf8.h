#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bytes of the character that the text starts with; 0 if that is not UTF-8, or is the end.
size_t utf8_length(const char *text);

// The length of the first of `starts`, which end with NULL, that the text starts with; else 0.
size_t starts_with_any(const char *text, const char *const *starts);

// The bytes of the space that the text starts with; else 0. A line's end is no space.
size_t space_length(const char *text);
const char *skip_spaces(const char *text);

// A control character in a user's words could command the terminal that shows them. These two count
// all but the tab and the newline, and write each as JSON does: \u001b. What does not fit is
// dropped.
enum { ESCAPE_BYTES = 6 };
bool has_controls(const char *text);
void escape_controls(const char *text, char *escaped, size_t size);
