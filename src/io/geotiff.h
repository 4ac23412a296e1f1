// The tags by which GeoTIFF and GDAL say that a TIFF holds measurements, such as metres.
#pragma once

#include "io/raster.h"
#include "io/tiff_library.h"

typedef struct {
  bool is_geographic; // The file has at least one GeoTIFF or GDAL tag.
  double no_data;     // The value that marks missing data; NaN if there is none.
  double scale, offset;
} GeoTags;

GeoTags geotiff_read_tags(TIFF *tiff);

// In a raster of floats, turns missing data into NaN, and scales and offsets measurements.
void geotiff_apply(GeoTags tags, Raster *raster);
