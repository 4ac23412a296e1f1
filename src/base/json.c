#include "base/json.h"

#include <stdlib.h>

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

void json_append(cJSON *list, cJSON *item) {
  if (!cJSON_AddItemToArray(list, item))
    cJSON_Delete(item);
}
