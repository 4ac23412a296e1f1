#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"

static bool is_short; // cJSON's hooks take no context.

static void *allocate(size_t size) {
  void *memory = malloc(size);
  is_short |= !memory;
  return memory;
}

void json_begin(void) {
  cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
  is_short = false;
}

bool json_is_short(void) {
  return is_short;
}

cJSON *json_parse(const char *text, Error *error) {
  enum { QUOTED_BYTES = 40 };
  const char *end = text;
  json_begin();
  cJSON *root = cJSON_ParseWithOpts(text, &end, false);
  const size_t length = strcspn(end, "\n");
  if (!root && is_short)
    (void)fail_memory(error);
  else if (!root)
    (void)fail(error, "it is not JSON, near \"%.*s\"; it may be cut short, or nested too deeply",
               length < QUOTED_BYTES ? (int)length : QUOTED_BYTES, end);
  return root;
}

const char *json_member_text(const cJSON *object, const char *key) {
  const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
  return text ? text : "";
}

cJSON *json_text(const char *text) {
  Text valid = {0};
  for (size_t length = 0; *text; text += length ? length : 1) {
    length = utf8_length(text);
    if (length)
      text_add(&valid, "%.*s", (int)length, text);
    else
      text_add(&valid, "\uFFFD");
  }
  is_short |= valid.failed;
  cJSON *item = cJSON_CreateString(text_string(&valid));
  buffer_free(&valid.buffer);
  return item;
}

void json_append(cJSON *list, cJSON *item) {
  if (!cJSON_AddItemToArray(list, item))
    cJSON_Delete(item);
}
