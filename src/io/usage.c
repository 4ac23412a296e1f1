#include "io/usage.h"

#include <ctype.h>
#include <stddef.h>
#include <string.h>

#include "base/rect.h"
#include "os/path.h"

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

// ---- Names ----

// Returns the file's name without folder or extension, in lower case, with a space before each
// word. For example, "RockWall_nor-GL.2k.png" gives " rock wall nor gl 2k".
static Line split_name(const char *path) {
  const char *name = path_name(path), *dot = strrchr(name, '.');
  const char *end = dot ? dot : name + strlen(name);
  Line words = {0};
  unsigned char before = ' ';
  for (const char *next = name; next < end; before = (unsigned char)*next++) {
    const unsigned char letter = (unsigned char)*next;
    if (strchr("_-. ()", letter))
      continue;
    const bool starts_word = strchr("_-. ()", before) || (isupper(letter) && islower(before));
    line_add(&words, "%s%c", starts_word ? " " : "", tolower(letter));
  }
  return words;
}

// Removes the last word if it is in `list`, which has a space before and after each word.
static bool take_word(Line *words, const char *list) {
  char *last = strrchr(words->text, ' ');
  Line wanted = {0};
  line_add(&wanted, "%s ", last ? last : " ");
  if (!last || !strstr(list, wanted.text))
    return false;
  *last = 0;
  return true;
}

// Removes the last word if it is a number or a size, such as 01, 2k, 1024x512 or 16bit.
static bool take_number(Line *words) {
  char *last = strrchr(words->text, ' ');
  if (!last || !isdigit((unsigned char)last[1]))
    return false;
  const char *unit = last + 1 + strspn(last + 1, "0123456789x");
  if (*unit && strcmp(unit, "k") != 0 && strcmp(unit, "px") != 0 && strcmp(unit, "bit") != 0)
    return false;
  *last = 0;
  return true;
}

// Whether the name ends in the word "n", for a normal map. That does not count as the only word, or
// after a long number, which is how social networks name photos.
static bool ends_in_word_n(Line words) {
  enum { LONG_NUMBER = 8 };
  if (!take_word(&words, " n "))
    return false;
  const char *before = strrchr(words.text, ' ');
  return before && strspn(before + 1, "0123456789") < LONG_NUMBER;
}

Meaning usage_of_name(const char *path, bool is_grey) {
  Line words = split_name(path);
  Meaning meaning = {USAGE_UNKNOWN, .reason = "the end of its name says so"};
  // Skip the suffixes that may follow the kind of map. split_name has cut "DirectX" and "OpenGL"
  // into two words each.
  for (bool took = true; took;) {
    const bool is_direct_x = take_word(&words, " dx directx direct ");
    meaning.green_down |= is_direct_x;
    took = is_direct_x || take_number(&words) || take_word(&words, " x gl ogl opengl open map ");
  }
  if (take_word(&words, " normaldx normaldirectx nordx ddn ddna "))
    return (Meaning){USAGE_NORMAL, .green_down = true, .reason = meaning.reason};
  if (take_word(&words,
                " normal normals normalmap normalgl normalopengl norm nor norgl nrm nml ") ||
      ends_in_word_n(words))
    meaning.usage = USAGE_NORMAL;
  else if (take_word(&words,
                     " albedo basecolor basecolour color colour diffuse emissive emission ") ||
           (!is_grey && take_word(&words, " col diff "))) // A grey "diff" may be a difference.
    meaning.usage = USAGE_COLOUR;
  else if (take_word(&words, " orm arm rma mra mask maskmap roughness rough metallic metalness "
                             "metallicroughness occlusionroughnessmetallic gloss glossiness "
                             "smoothness ao occlusion ambientocclusion height heightmap disp "
                             "displacement opacity splat splatmap flowmap ") ||
           (is_grey && take_word(&words, " metal bump alpha "))) // Photos end in these words too.
    meaning.usage = USAGE_DATA;
  meaning.green_down &= meaning.usage == USAGE_NORMAL;
  return meaning;
}
