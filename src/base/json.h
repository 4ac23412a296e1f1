// Wrappers for cJSON that detect a lack of memory. cJSON itself reports that as bad text, or
// silently drops members. The wrappers check errno, since cJSON's allocation hooks are global.
#pragma once

#include <cJSON.h>

#include "base/buffer.h"

// Starts an object. On failure it returns NULL, which these functions and cJSON's accept.
cJSON *json_new_object(void);

// Appends the object as one line of JSON, and deletes it. Sets `lines->failed` if memory ran out at
// any time since json_new_object.
void json_add_line(Text *lines, cJSON *object);

// Parses the JSON value at the start of the text. Returns NULL on failure.
cJSON *json_parse(const char *text, Error *error);

// Returns the object's member `key` if it is a string, and "" otherwise.
const char *json_member_text(const cJSON *object, const char *key);

// Creates a JSON string. Each byte that is not valid UTF-8 becomes U+FFFD.
cJSON *json_text(const char *text);
void json_add_text(cJSON *object, const char *key, const char *text);

// Takes ownership of the item, even on failure.
void json_append(cJSON *list, cJSON *item);
