#include "io/usage.h"

#include <stddef.h>
#include <string.h>

#include "base/rect.h"

const char *const usage_names[] = {USAGE_NAMES};

bool usage_check_keys(UsageKeys keys, Error *error) {
  if (keys.green && keys.usage && keys_usage(keys) != USAGE_NORMAL)
    return refuse(error, "y= is for normals, so it cannot go with usage=%s",
                  usage_names[keys_usage(keys)]);
  return true;
}

// ---- Tags ----

static const struct {
  const char *name;
  size_t offset;
  const char *choices[6]; // Ends with NULL.
} tag_keys[] = {{"usage", offsetof(UsageKeys, usage), {"auto", USAGE_NAMES}},
                {"y", offsetof(UsageKeys, green), {GREEN_CHOICES}},
                {"alpha", offsetof(UsageKeys, alpha), {ALPHA_CHOICES}},
                {"units", offsetof(UsageKeys, is_measured), {"auto", "measured"}}};

static int *key_in(UsageKeys *keys, int index) {
  return (int *)((char *)keys + tag_keys[index].offset);
}

Line usage_write_tag(UsageKeys keys) {
  Line tag = {TAG_LABEL};
  for (int i = 0; i < COUNT(tag_keys); i++)
    if (*key_in(&keys, i))
      line_add(&tag, " %s=%s", tag_keys[i].name, tag_keys[i].choices[*key_in(&keys, i)]);
  return tag;
}

void usage_read_tag(Content text, UsageKeys *keys) {
  if (text.size <= sizeof TAG_LABEL || text.size > LONGEST_TAG ||
      memcmp(text.data, TAG_LABEL, strlen(TAG_LABEL)) != 0)
    return;
  Line words = {0};
  line_add(&words, " %.*s ", (int)(text.size - sizeof TAG_LABEL),
           (const char *)text.data + sizeof TAG_LABEL);
  for (int i = 0; i < COUNT(tag_keys); i++)
    for (int choice = 1; tag_keys[i].choices[choice]; choice++) {
      Line word = {0};
      line_add(&word, " %s=%s ", tag_keys[i].name, tag_keys[i].choices[choice]);
      if (strstr(words.text, word.text))
        *key_in(keys, i) = choice;
    }
}
