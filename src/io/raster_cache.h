// A cache of decoded images, so that consecutive jobs that read the same file decode it only once.
#pragma once

#include "io/raster.h"

// A zeroed cache is empty.
typedef struct {
  struct CachedRaster *first;
} RasterCache;

// Like raster_read, but returns NULL on failure. Pipes and changed files are always read again.
const Raster *raster_cache_take(RasterCache *cache, const Storage *storage, const char *path,
                                ReadHint hint, Error *error);
void raster_cache_give_back(const Raster *raster); // NULL is allowed.

bool raster_cache_has(const RasterCache *cache, const char *path, FileStamp stamp, ReadHint hint);

// Adds a raster that was decoded elsewhere. The cache owns it, even if this fails for lack of
// memory.
bool raster_cache_put(RasterCache *cache, const char *path, FileStamp stamp, ReadHint hint,
                      Raster raster);

int64_t raster_cache_largest(const RasterCache *cache); // The bytes of its largest raster, or 0.

// Call this before each job. It frees the unused rasters that the previous job did not take.
void raster_cache_age(RasterCache *cache);

// Every raster must have been given back first.
void raster_cache_free(RasterCache *cache);
