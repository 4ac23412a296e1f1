#include "io/geotiff.h"
#include "io/decoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  PIXEL_SCALE_TAG = 33550,
  TIE_POINTS_TAG = 33922,
  TRANSFORMATION_TAG = 34264,
  GEO_KEYS_TAG = 34735,
  GDAL_METADATA_TAG = 42112,
  GDAL_NO_DATA_TAG = 42113,
};

// Returns the tag's value, or NULL. libtiff passes a count too if its version does not know the
// tag. Text is zero-terminated in either case.
static const void *find_tag(TIFF *tiff, uint32_t tag, TIFFDataType type) {
  const TIFFField *field = libtiff.FindField(tiff, tag, type);
  const void *value = NULL;
  uint32_t count = 0; // Unused. libtiff writes 16 or 32 bits of it.
  if (field && libtiff.FieldPassCount(field))
    libtiff.GetField(tiff, tag, &count, &value);
  else if (field)
    libtiff.GetField(tiff, tag, &value);
  return value;
}

// GDAL's metadata are XML, with items such as
// <Item name="SCALE" sample="0" role="scale">0.1</Item>.
static double find_item(const char *metadata, const char *role, double fallback) {
  const char *item = metadata ? strstr(metadata, role) : NULL;
  const char *content = item ? strchr(item, '>') : NULL;
  return content ? strtod(content + 1, NULL) : fallback;
}

GeoTags geotiff_read_tags(TIFF *tiff) {
  const char *metadata = find_tag(tiff, GDAL_METADATA_TAG, TIFF_ASCII);
  const char *no_data = find_tag(tiff, GDAL_NO_DATA_TAG, TIFF_ASCII);
  GeoTags tags = {.no_data = no_data && *no_data ? strtod(no_data, NULL) : NAN,
                  .scale = find_item(metadata, "role=\"scale\"", 1),
                  .offset = find_item(metadata, "role=\"offset\"", 0)};
  tags.is_geographic =
      no_data || tags.scale != 1 || tags.offset != 0 || find_tag(tiff, GEO_KEYS_TAG, TIFF_SHORT) ||
      find_tag(tiff, PIXEL_SCALE_TAG, TIFF_DOUBLE) || find_tag(tiff, TIE_POINTS_TAG, TIFF_DOUBLE) ||
      find_tag(tiff, TRANSFORMATION_TAG, TIFF_DOUBLE);
  return tags;
}

void geotiff_apply(GeoTags tags, Raster *raster) {
  if (!isnan(tags.no_data))
    raster_mark_holes(raster, (float)tags.no_data);
  if (!raster->is_measured || (tags.scale == 1 && tags.offset == 0))
    return;
  float *samples = raster->samples;
  for (int64_t i = 0; i < raster->width * raster->height; i++)
    samples[i] = (float)(samples[i] * tags.scale + tags.offset);
}
