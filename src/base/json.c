#include "base/json.h"

#include <stdlib.h>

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
