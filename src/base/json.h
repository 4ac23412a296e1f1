// cJSON does not tell a lack of memory from bad text, and builds an object without the members that
// it had no room for. These do tell. Use them from one thread.
#pragma once

#include <cJSON.h>

#include "base/error.h"

// Call before building or parsing.
void json_begin(void);

// Whether memory has run out since.
bool json_is_short(void);

// Reads the value that the text starts with. NULL on failure.
cJSON *json_parse(const char *text, Error *error);

// Empty unless the object has that member, and it is a string.
const char *json_member_text(const cJSON *object, const char *key);

// JSON is UTF-8, so a byte of the text that is not becomes the replacement character.
cJSON *json_text(const char *text);

// Takes the item over, even on failure.
void json_append(cJSON *list, cJSON *item);
