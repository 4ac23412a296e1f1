#include "io/map_names.h"

#include <ctype.h>
#include <string.h>

#include "base/rect.h"
#include "os/path.h"

// Outside a texture set, some words are trusted only if the pixels agree: photos end in "metal",
// "arm" and "mask" too, and a grey "diff" may be a difference. Single letters are not trusted at
// all. Each test has a bit for each PixelKind that contradicts the word.
typedef enum {
  IF_GREY = 1 << PIXELS_OF_PICTURE | 1 << PIXELS_OTHER,
  IF_COLOUR = 1 << PIXELS_GREY,
  UNLESS_PICTURE = 1 << PIXELS_OF_PICTURE,
  ONLY_IN_SET = IF_GREY | IF_COLOUR,
} PixelTest;

typedef struct {
  const char *endings; // Each has a space before it, and a comma after it.
  NamedMap map;
  PixelTest condition;
  int green; // A value of y=.
  const char *channels;
} Convention;

// The first match is taken, so endings of several words come first.
static const Convention conventions[] = {
    {" orm, occlusion roughness metallic, occlusionroughnessmetallic,", NAMED_PACKED,
     .channels = "orm"},
    {" arm,", NAMED_PACKED, UNLESS_PICTURE, .channels = "orm"},
    {" rma,", NAMED_PACKED, .channels = "rmo"},
    {" mra,", NAMED_PACKED, .channels = "mro"},
    {" metallic roughness, metallicroughness,", NAMED_PACKED, .channels = "-rm"},
    {" metallic smoothness, metallicsmoothness,", NAMED_PACKED, .channels = "m--s"},
    {" maskmap,", NAMED_MASK, .channels = "mo-s"},
    {" mask,", NAMED_MASK, UNLESS_PICTURE, .channels = "mo-s"},
    {" splat, splatmap, flowmap, rough ao,", NAMED_OTHER_DATA},
    {" emissive, emission, emissive color, emission color,", NAMED_EMISSIVE},
    {" specular color, subsurface color, sheen color,", NAMED_OTHER_COLOUR},
    {" albedo, base color, basecolor, basecolour, base map, basemap, albedo transparency,",
     NAMED_ALBEDO},
    {" color, colour, diffuse,", NAMED_ALBEDO},
    {" col, diff,", NAMED_ALBEDO, IF_COLOUR},
    {" d, bc,", NAMED_ALBEDO, ONLY_IN_SET},
    {" normal, normals, normalmap, norm, nor, nrm, nrm16, nml, n,", NAMED_NORMAL},
    {" normalgl, normalopengl, norgl,", NAMED_NORMAL, .green = GREEN_UP},
    {" normaldx, normaldirectx, nordx, ddn, ddna,", NAMED_NORMAL, .green = GREEN_DOWN},
    {" disp16,", NAMED_HEIGHT},
    {" height, heightmap, disp, displacement,", NAMED_HEIGHT},
    {" bump,", NAMED_HEIGHT, IF_GREY},
    {" mixed ao, baked ao, ao, ambient occlusion, occlusion, ambientocclusion,", NAMED_AO},
    {" roughness, rough,", NAMED_ROUGHNESS},
    {" gloss, glossiness, smoothness,", NAMED_GLOSS},
    {" metallic, metalness,", NAMED_METAL},
    {" metal,", NAMED_METAL, IF_GREY},
    {" opacity,", NAMED_OPACITY},
    {" alpha,", NAMED_OPACITY, IF_GREY},
    {" h,", NAMED_HEIGHT, ONLY_IN_SET},
    {" r,", NAMED_ROUGHNESS, ONLY_IN_SET},
};

// Returns the file's name without folder or extension, in lower case, with a space before each
// word. For example, "RockWall_nor-GL.2k.png" gives " rock wall nor gl 2k".
static Line split_name(const char *path) {
  const char *name = path_name(path), *end = path_extension(name);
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

// Removes the first of the endings that the words have.
static bool take_ending(Line *words, const char *endings) {
  const size_t whole = strlen(words->text);
  for (size_t length = 0; *endings; endings += length + 1) {
    length = strcspn(endings, ",");
    if (length <= whole && strncmp(words->text + whole - length, endings, length) == 0) {
      words->text[whole - length] = 0;
      return true;
    }
  }
  return false;
}

// Removes the last word if it is a number or a size, such as 01, v2, 2k, 1024x512 or 16bit.
// `number` gets it, unless it counts bits.
static bool take_number(Line *words, Line *number) {
  char *last = strrchr(words->text, ' ');
  const char *digits = last ? last + 1 + (last[1] == 'v') : "";
  if (!last || !isdigit((unsigned char)*digits))
    return false;
  const char *unit = digits + strspn(digits, "0123456789x");
  if (*unit && strcmp(unit, "k") != 0 && strcmp(unit, "px") != 0 && strcmp(unit, "bit") != 0)
    return false;
  if (strcmp(unit, "bit") != 0) {
    *number = (Line){0};
    line_add(number, "%s", last + 1);
  }
  *last = 0;
  return true;
}

// The word "n" means no normal map if it is the only word, or follows a long number, which is how
// social networks name photos.
static bool is_unlikely_n(Line words) {
  enum { LONG_NUMBER = 8 };
  if (!take_ending(&words, " n,"))
    return false;
  const char *before = strrchr(words.text, ' ');
  return !before || strspn(before + 1, "0123456789") >= LONG_NUMBER;
}

// Removes a word that may follow the kind of map. split_name has cut "DirectX" and "OpenGL" into
// two words each.
static bool take_suffix(MapName *name) {
  if (take_ending(&name->stem, " dx, directx, direct,"))
    name->green = GREEN_DOWN;
  else if (take_ending(&name->stem, " gl, ogl, opengl, open,"))
    name->green = GREEN_UP;
  else
    return take_number(&name->stem, &name->number) || take_ending(&name->stem, " x, map, var1,");
  return true;
}

// Returns NULL if the name follows no convention. Sets the stem, the number and the green.
static const Convention *find_convention(const char *path, MapName *name) {
  name->stem = split_name(path);
  do {
    if (is_unlikely_n(name->stem))
      return NULL;
    for (const Convention *next = conventions; next < conventions + COUNT(conventions); next++)
      if (take_ending(&name->stem, next->endings)) {
        if (next->green || next->map != NAMED_NORMAL)
          name->green = next->green;
        return next;
      }
  } while (take_suffix(name));
  return NULL;
}

MapName map_of_name(const char *path) {
  MapName name = {NAMED_NOTHING};
  const Convention *convention = find_convention(path, &name);
  if (!convention)
    return name;
  name.map = convention->map;
  name.is_doubtful = convention->condition == IF_GREY;
  name.channels = convention->channels;
  name.rank = (int)(convention - conventions) + (name.green == GREEN_DOWN ? COUNT(conventions) : 0);
  return name;
}

Meaning usage_of_name(const char *path, PixelKind pixels) {
  Meaning meaning = {USAGE_UNKNOWN, .reason = "the end of its name says so"};
  MapName name = {NAMED_NOTHING};
  const Convention *convention = find_convention(path, &name);
  meaning.green_down = name.green == GREEN_DOWN;
  if (!convention || convention->condition >> pixels & 1)
    return (Meaning){USAGE_UNKNOWN};
  meaning.usage = convention->map < NAMED_NORMAL    ? USAGE_COLOUR
                  : convention->map == NAMED_NORMAL ? USAGE_NORMAL
                                                    : USAGE_DATA;
  return meaning;
}
