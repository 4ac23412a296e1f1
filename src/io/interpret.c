// Decides a file's usage. The sources, by priority, are the user's keys, the file's tag, its name,
// its pixels and its format.
#include "io/decoder.h"
#include "io/map_names.h"

static const char *format_reason(Usage usage) {
  return usage == USAGE_COLOUR   ? "files of this kind hold sRGB colour"
         : usage == USAGE_LINEAR ? "files of this kind hold linear light"
         : usage == USAGE_NORMAL ? "BC5 mostly holds normals"
                                 : "nothing says that it is colour";
}

// Whether the values fit the usage. A renderer's normal pass runs from -1 to 1, so it is not a
// normal map, and heights in metres are not sRGB colour, whatever the file is called.
static bool can_hold(const Raster *raster, Usage usage) {
  if (usage == USAGE_NORMAL)
    return raster_colour_channels(raster) > 1 && !raster->exceeds_unit_range;
  return usage != USAGE_UNKNOWN && !(usage == USAGE_COLOUR && raster->is_measured);
}

static Meaning find_meaning(const Raster *raster, const char *path) {
  if (can_hold(raster, keys_usage(raster->tag)))
    return (Meaning){keys_usage(raster->tag), raster->tag.green == GREEN_DOWN, .is_declared = true,
                     .reason = "its tag says so"};
  if (raster->is_srgb)
    return (Meaning){USAGE_COLOUR, .is_declared = true, .reason = "its format is sRGB"};
  const Appearance appearance = raster_appearance(raster);
  Meaning named = usage_of_name(path, raster->is_grey                 ? PIXELS_GREY
                                      : appearance.looks_like_picture ? PIXELS_OF_PICTURE
                                                                      : PIXELS_OTHER);
  // A button has a normal state, and normals in object space face every way.
  if (named.usage == USAGE_NORMAL && raster->channels >= 3 && !raster->exceeds_unit_range &&
      !appearance.may_be_normals)
    return (Meaning){appearance.is_unit_vectors ? USAGE_DATA : raster->format_usage,
                     .reason = "its pixels are not those of the normal map that its name suggests"};
  if (named.usage == USAGE_COLOUR && raster->format_usage == USAGE_LINEAR)
    named.usage = USAGE_LINEAR;
  if (can_hold(raster, named.usage))
    return named;
  if (named.usage != USAGE_UNKNOWN)
    return (Meaning){USAGE_DATA, .reason = "its values do not fit what its name says"};
  if (appearance.looks_like_normals)
    return (Meaning){USAGE_NORMAL, .reason = "its pixels are unit vectors that face the viewer"};
  if (raster->channels == 1)
    return (Meaning){USAGE_DATA, .reason = "it is grey"};
  if (raster->alpha == ALPHA_INDEPENDENT)
    return (Meaning){USAGE_DATA, .reason = "its fourth band is not alpha"};
  const Usage usage = raster_colour_channels(raster) == 2 && raster->codec != CODEC_BC5
                          ? USAGE_DATA
                          : raster->format_usage;
  return (Meaning){usage, .reason = format_reason(usage)};
}

static Meaning apply_keys(Meaning meaning, UsageKeys keys) {
  if (keys.usage || keys.green) {
    meaning.usage = keys.usage ? keys_usage(keys) : USAGE_NORMAL;
    meaning.is_declared = true;
    meaning.reason = keys.usage ? "usage= says so" : "y= says so";
  }
  if (keys.green)
    meaning.green_down = keys.green == GREEN_DOWN;
  meaning.green_down &= meaning.usage == USAGE_NORMAL;
  return meaning;
}

static AlphaKey find_alpha(const Raster *raster, ReadHint hint) {
  if (hint.keys.alpha)
    return hint.keys.alpha;
  const AlphaKey stated = raster->tag.alpha ? (AlphaKey)raster->tag.alpha : raster->alpha;
  if (stated == ALPHA_INDEPENDENT)
    return stated;
  const bool is_implied = !stated && raster->premultiplies && usage_is_light(raster->meaning.usage);
  return !hint.as_stored && (stated == ALPHA_PREMULTIPLIED || is_implied) ? ALPHA_PREMULTIPLIED
                                                                          : ALPHA_STRAIGHT;
}

bool raster_interpret(Raster *raster, const char *path, ReadHint hint, Error *error) {
  raster_survey(raster);
  raster->meaning = apply_keys(find_meaning(raster, path), hint.keys);
  if (raster->meaning.usage == USAGE_NORMAL && raster_colour_channels(raster) == 1)
    return fail(
        error, "%s is for a normal map, and the file is grey; --normal-map makes one from a height",
        hint.keys.usage ? "usage=normal" : "y=");
  const MapName name = map_of_name(path);
  if (raster->meaning.usage == USAGE_DATA && name.map == NAMED_PACKED && raster->channels >= 3)
    raster->meaning.packing = name.channels;
  raster->alpha = find_alpha(raster, hint);
  raster->meaning.independent_alpha = raster->alpha == ALPHA_INDEPENDENT;
  raster->is_measured |= raster->tag.is_measured;
  if (raster->is_measured)
    raster->bits = (int)larger(raster->bits, 16);
  if (!raster->bits)
    raster->bits = raster->depth == 16 ? 16 : 8;
  // A profile applies only if the usage is the format's own: linear for EXR, say, and sRGB for PNG.
  const Usage described = raster->format_usage == USAGE_LINEAR ? USAGE_LINEAR : USAGE_COLOUR;
  if (hint.as_stored || raster->meaning.usage != described || raster_colour_channels(raster) == 2)
    return true;
  return profile_apply(raster, error);
}
