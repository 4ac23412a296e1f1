// Converts other colour spaces to sRGB with lcms2, which is loaded only when a file needs it.
#include "io/decoder.h"

#include <lcms2.h>
#include <math.h>

#include "os/library.h"

#define SRGB_GAMMA 2.2
#define GAMMA_TOLERANCE 0.05    // Relative.
#define PRIMARY_TOLERANCE 0.005 // In CIE x and y.
#define COLOUR_TOLERANCE 0.012f // Three 8-bit steps. The various sRGB profiles differ by less.

static const double srgb_primaries[8] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};

// clang-format off
#define EACH_FUNCTION(DO) \
  DO(CreateContext) DO(DeleteContext) DO(OpenProfileFromMemTHR) DO(CloseProfile) DO(GetColorSpace) \
  DO(CreateRGBProfileTHR) DO(CreateGrayProfileTHR) DO(BuildGamma) DO(BuildParametricToneCurve) \
  DO(FreeToneCurve) DO(CreateTransformTHR) DO(DeleteTransform) DO(DoTransform)
// clang-format on

#define MEMBER(name) __typeof__(cms##name) *name; // NOLINT(bugprone-macro-parentheses)
#define IMPORT(name) LINKABLE(cms##name, &converter.name),

typedef struct {
  EACH_FUNCTION(MEMBER)
  cmsContext context;
  Raster *raster;
  bool is_grey;
  cmsHPROFILE source, srgb, linear;
} Converter;

// ---- Spaces that need no conversion ----

static bool gamma_is_near(double gamma, double wanted) {
  return fabs(gamma / wanted - 1) <= GAMMA_TOLERANCE;
}

static bool has_srgb_primaries(const ColourSpace *space) {
  for (int i = 0; space->primaries[1] != 0 && i < COUNT(srgb_primaries); i++)
    if (!(fabs(space->primaries[i] - srgb_primaries[i]) <= PRIMARY_TOLERANCE))
      return false;
  return true;
}

// If the user or a tag declared usage=color, the result must be sRGB.
static bool may_be_linear(const Raster *raster) {
  return raster->meaning.usage == USAGE_LINEAR || !raster->meaning.is_declared;
}

static void mark_as_linear(Raster *raster) {
  if (raster->meaning.usage != USAGE_LINEAR)
    raster->meaning.reason = "its profile or gamma says that it is linear";
  raster->meaning.usage = USAGE_LINEAR;
}

// ---- Profiles ----

// A gamma of 0 selects the sRGB curve. Returns NULL on failure.
static cmsHPROFILE make_profile(const Converter *cms, const double xy[8], double gamma) {
  enum { SRGB_CURVE_TYPE = 4 };
  static const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  cmsToneCurve *curve =
      gamma != 0 ? cms->BuildGamma(cms->context, gamma)
                 : cms->BuildParametricToneCurve(cms->context, SRGB_CURVE_TYPE, srgb_curve);
  if (!curve)
    return NULL;
  const cmsCIExyY white = {xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  cmsHPROFILE profile = cms->is_grey
                            ? cms->CreateGrayProfileTHR(cms->context, &white, curve)
                            : cms->CreateRGBProfileTHR(cms->context, &white, &primaries,
                                                       (cmsToneCurve *[]){curve, curve, curve});
  cms->FreeToneCurve(curve);
  return profile;
}

static cmsHPROFILE open_source(const Converter *cms) {
  const ColourSpace *space = &cms->raster->space;
  if (space->icc.size > 0)
    return cms->OpenProfileFromMemTHR(cms->context, space->icc.data,
                                      (cmsUInt32Number)space->icc.size);
  return make_profile(cms, has_srgb_primaries(space) ? srgb_primaries : space->primaries,
                      space->gamma);
}

static bool fail_damaged(const Raster *raster, const char *cause, Error *error) {
  return fail(error, "its %s is damaged: %s; as-stored=1 reads the colours without it",
              raster->space.icc.size > 0 || raster->space.damage ? "ICC profile" : "colour space",
              cause);
}

// ---- Converting ----

static cmsUInt32Number sample_format(const Converter *cms, int depth, bool has_alpha) {
  return (cmsUInt32Number)(FLOAT_SH(depth == 32) | COLORSPACE_SH(cms->is_grey ? PT_GRAY : PT_RGB) |
                           EXTRA_SH(has_alpha) | CHANNELS_SH(cms->is_grey ? 1 : 3) |
                           BYTES_SH(depth / 8));
}

// Converts the pixels in place. Above 8 bits, lcms2's optimisations would lose precision.
static bool convert(const Converter *cms, cmsHPROFILE target, cmsUInt32Number format, void *pixels,
                    int64_t count) {
  cmsHTRANSFORM transform = cms->CreateTransformTHR(
      cms->context, cms->source, format, target, format, INTENT_PERCEPTUAL,
      cmsFLAGS_COPY_ALPHA | (T_BYTES(format) == 1 ? 0 : cmsFLAGS_NOOPTIMIZE));
  if (!transform)
    return false;
  cms->DoTransform(transform, pixels, pixels, (cmsUInt32Number)count);
  cms->DeleteTransform(transform);
  return true;
}

// Whether the source profile is close to `target`: converting 27 test colours barely changes them.
static bool source_is_near(const Converter *cms, cmsHPROFILE target) {
  enum { COLOURS = 27 };
  static const float levels[] = {0.2f, 0.5f, 0.9f};
  float before[COLOURS * 3], after[COLOURS * 3];
  for (int i = 0; i < COUNT(before); i++)
    before[i] = after[i] = levels[i / 3 / (i % 3 == 0 ? 1 : i % 3 == 1 ? 3 : 9) % 3];
  if (!convert(cms, target, sample_format(cms, 32, false), after, COLOURS))
    return false;
  for (int i = 0; i < COUNT(before); i++)
    if (!(fabsf(after[i] - before[i]) <= COLOUR_TOLERANCE))
      return false;
  return true;
}

static bool convert_raster(Converter *cms, Error *error) {
  Raster *raster = cms->raster;
  cms->source = open_source(cms);
  cms->srgb = make_profile(cms, srgb_primaries, 0);
  cms->linear = make_profile(cms, srgb_primaries, 1);
  if (!cms->srgb || !cms->linear)
    return fail_memory(error);
  if (!cms->source)
    return fail_damaged(raster, "lcms2 cannot open it", error);
  // A grey profile on an RGB file, or the reverse, is a leftover from an editor, and is ignored.
  if (cms->GetColorSpace(cms->source) != (cms->is_grey ? cmsSigGrayData : cmsSigRgbData) ||
      source_is_near(cms, cms->srgb))
    return true;
  const bool is_linear = may_be_linear(raster) && source_is_near(cms, cms->linear);
  const bool becomes_linear = is_linear || (may_be_linear(raster) && raster->depth == 32);
  if (becomes_linear)
    mark_as_linear(raster);
  if (is_linear)
    return true;
  cmsUInt32Number format = sample_format(cms, raster->depth, raster_has_alpha(raster));
#ifdef PREMUL_SH // From lcms2 2.13 on. A conversion of linear light does not depend on alpha.
  format |= PREMUL_SH(raster_has_alpha(raster) && raster->alpha == ALPHA_PREMULTIPLIED &&
                      !becomes_linear);
#endif
  if (!convert(cms, becomes_linear ? cms->linear : cms->srgb, format, raster->samples,
               raster->width * raster->height))
    return fail_damaged(raster, "it lacks the curves or tables that a conversion needs", error);
  raster->meaning.reason = "its colours are converted from its own profile or gamma";
  raster_survey(raster);
  return true;
}

bool profile_apply(Raster *raster, Error *error) {
  const ColourSpace *space = &raster->space;
  if (space->damage)
    return fail_damaged(raster, space->damage, error);
  if (space->icc.size == 0 && has_srgb_primaries(space)) {
    if (space->gamma == 0 || gamma_is_near(space->gamma, SRGB_GAMMA))
      return true;
    if (gamma_is_near(space->gamma, 1) && may_be_linear(raster)) {
      mark_as_linear(raster);
      return true;
    }
  }
  Converter converter = {.raster = raster, .is_grey = raster_colour_channels(raster) == 1};
  const Import imports[] = {EACH_FUNCTION(IMPORT)};
  if (!library_import(LCMS_LIBRARY, imports, COUNT(imports), error))
    return blame(error, "its colour profile needs lcms2, or as-stored=1 to pass it over");
  converter.context = converter.CreateContext(NULL, NULL);
  if (!converter.context)
    return fail_memory(error);
  const bool good = convert_raster(&converter, error);
  cmsHPROFILE profiles[] = {converter.source, converter.srgb, converter.linear};
  for (int i = 0; i < COUNT(profiles); i++)
    if (profiles[i])
      converter.CloseProfile(profiles[i]);
  converter.DeleteContext(converter.context);
  return good;
}
