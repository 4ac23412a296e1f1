#include "steps/draw/font.h"

#include <stdlib.h>
#include <string.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "base/rect.h"
#include "base/utf8.h"
#include "os/library.h"

// clang-format off
#define EACH_FUNCTION(DO) \
  DO(Init_FreeType) DO(Done_FreeType) DO(New_Memory_Face) DO(Get_Char_Index) DO(Load_Glyph) \
  DO(Get_Kerning) DO(Outline_Decompose)
// clang-format on

#define MEMBER(name) __typeof__(FT_##name) *name; // NOLINT(bugprone-macro-parentheses)
#define IMPORT(name) LINKABLE(FT_##name, &font->name),

struct Font {
  EACH_FUNCTION(MEMBER)
  const char *name;
  FT_Library library;
  FT_Face face;
};

static bool load_face(Font *font, Content bytes, Error *error) {
  const Import imports[] = {EACH_FUNCTION(IMPORT)};
  if (!library_import(FREETYPE_LIBRARY, imports, COUNT(imports), error))
    return blame(error, "--text needs FreeType");
  if (font->Init_FreeType(&font->library))
    return fail_memory(error);
  if (font->New_Memory_Face(font->library, bytes.data, (FT_Long)bytes.size, 0, &font->face))
    return fail(error, "%s is not a TrueType or OpenType font, or is damaged", font->name);
  if (!FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0)
    return fail(error, "%s has only bitmaps, and no outlines", font->name);
  return true;
}

Font *font_open(Content bytes, const char *name, Error *error) {
  Font *font = calloc(1, sizeof *font);
  if (!font) {
    (void)fail_memory(error);
    return NULL;
  }
  font->name = name;
  if (load_face(font, bytes, error))
    return font;
  font_close(font);
  return NULL;
}

void font_close(Font *font) {
  if (font && font->library)
    font->Done_FreeType(font->library);
  free(font);
}

static double in_ems(const Font *font, FT_Pos units) {
  return (double)units / font->face->units_per_EM;
}

LineMetrics font_metrics(const Font *font) {
  return (LineMetrics){in_ems(font, font->face->ascender), in_ems(font, -font->face->descender),
                       in_ems(font, font->face->height)};
}

// ---- A glyph's outline ----

typedef struct {
  const Font *font;
  Outline *outline;
  Point origin;
} Pen;

// FreeType doubles the coordinates for us, so that the midpoints which it finds are exact.
static Point point_of(const Pen *pen, const FT_Vector *doubled) {
  return (Point){pen->origin.x + in_ems(pen->font, doubled->x) / 2,
                 pen->origin.y - in_ems(pen->font, doubled->y) / 2};
}

static int move_to(const FT_Vector *to, void *pen) {
  outline_move(((Pen *)pen)->outline, point_of(pen, to));
  return 0;
}

static int line_to(const FT_Vector *to, void *pen) {
  outline_line(((Pen *)pen)->outline, point_of(pen, to));
  return 0;
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *pen) {
  outline_quadratic(((Pen *)pen)->outline, point_of(pen, control), point_of(pen, to));
  return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *pen) {
  outline_cubic(((Pen *)pen)->outline, point_of(pen, first), point_of(pen, second),
                point_of(pen, to));
  return 0;
}

// Loads the glyph, and draws it if the pen has an outline.
static bool draw_glyph(const Font *font, FT_UInt glyph, Pen pen) {
  static const FT_Outline_Funcs functions = {move_to, line_to, conic_to, cubic_to, .shift = 1};
  FT_GlyphSlot slot = font->face->glyph;
  if (font->Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) ||
      slot->format != FT_GLYPH_FORMAT_OUTLINE)
    return false;
  return !pen.outline || !font->Outline_Decompose(&slot->outline, &functions, &pen);
}

// ---- A line ----

bool font_set_line(Font *font, const char *text, Point start, Outline *outline, double *width,
                   Error *error) {
  FT_UInt last = 0;
  for (*width = 0; *text && *text != '\n' && strncmp(text, "\r\n", 2) != 0;
       text += utf8_length(text)) {
    const uint32_t code = utf8_code(text);
    const FT_UInt glyph = font->Get_Char_Index(font->face, code);
    FT_Vector kerning = {0};
    if (last && !font->Get_Kerning(font->face, last, glyph, FT_KERNING_UNSCALED, &kerning))
      *width += in_ems(font, kerning.x);
    if (!glyph || !draw_glyph(font, glyph, (Pen){font, outline, {start.x + *width, start.y}}))
      return fail(error, "%s has no outline for \"%.*s\", which is U+%04X", font->name,
                  code < ' ' ? 0 : (int)utf8_length(text), text, (unsigned)code);
    *width += in_ems(font, font->face->glyph->advance.x);
    last = glyph;
  }
  return true;
}
