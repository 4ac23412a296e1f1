// cJSON does not tell a lack of memory from bad text, and builds an object without the members that
// it had no room for. These functions tell, by errno, since cJSON's hooks would change it for the
// whole process.
#pragma once

#include <cJSON.h>

#include "base/buffer.h"

// Starts an object. Any call may be given the NULL of a failure.
cJSON *json_new_object(void);

// Adds that object as one line, or marks the text as failed if memory ran out for any of it. It
// deletes the object.
void json_add_line(Text *lines, cJSON *object);

// Reads the value that the text starts with. NULL on failure.
cJSON *json_parse(const char *text, Error *error);

// Empty unless the object has that member, and it is a string.
const char *json_member_text(const cJSON *object, const char *key);

// JSON is UTF-8, so a byte of the text that is not becomes the replacement character.
cJSON *json_text(const char *text);

// Takes the item over, even on failure.
void json_append(cJSON *list, cJSON *item);
