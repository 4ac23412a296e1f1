#include "base/json.h"

#include <errno.h>
#include <string.h>

#include "base/utf8.h"

cJSON *json_new_object(void) {
  errno = 0;
  return cJSON_CreateObject();
}

void json_add_line(Text *lines, cJSON *object) {
  char *text = errno != ENOMEM ? cJSON_PrintUnformatted(object) : NULL;
  cJSON_Delete(object);
  lines->failed |= !text;
  if (text)
    text_add(lines, "%s\n", text);
  cJSON_free(text);
}

cJSON *json_parse(const char *text, Error *error) {
  enum { QUOTED_BYTES = 40 };
  const char *end = text;
  errno = 0;
  cJSON *root = cJSON_ParseWithOpts(text, &end, false);
  const size_t length = strcspn(end, "\n");
  if (!root && errno == ENOMEM)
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
  if (valid.failed)
    errno = ENOMEM;
  cJSON *item = cJSON_CreateString(text_string(&valid));
  buffer_free(&valid.buffer);
  return item;
}

void json_append(cJSON *list, cJSON *item) {
  if (!cJSON_AddItemToArray(list, item))
    cJSON_Delete(item);
}

void json_add_text(cJSON *object, const char *key, const char *text) {
  cJSON *item = json_text(text);
  if (!cJSON_AddItemToObject(object, key, item))
    cJSON_Delete(item);
}
