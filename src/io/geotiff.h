// The tags by which GeoTIFF and GDAL say that a TIFF holds measurements, such as metres.
#pragma once

#include "io/raster.h"
#include "io/tiff_library.h"

typedef struct {
  bool is_geographic; // The file has any of those tags.
  double no_data;     // The sample that marks a hole; NaN if none does.
  double scale, offset;
} GeoTags;

GeoTags geotiff_read_tags(TIFF *tiff);

// For a raster of floats: marks its holes, and if it is measured applies the scale and the offset.
void geotiff_apply(GeoTags tags, Raster *raster);
