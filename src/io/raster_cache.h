// Lets jobs that follow each other share the images that they read, so that each is decoded once.
#pragma once

#include "io/raster.h"

// A zeroed one is empty.
typedef struct {
  struct CachedRaster *first;
} RasterCache;

// As raster_read, and NULL on failure. A pipe is read anew, and so is a file that has changed.
const Raster *raster_cache_take(RasterCache *cache, const Storage *storage, const char *path,
                                ReadHint hint, Error *error);
void raster_cache_give_back(const Raster *raster); // NULL is allowed.

// Call before each job. It frees what nobody holds, unless the job before took it.
void raster_cache_age(RasterCache *cache);

// All must have been given back.
void raster_cache_free(RasterCache *cache);
