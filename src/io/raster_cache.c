#include "io/raster_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

typedef struct CachedRaster {
  Raster raster; // The first member, so that a Raster pointer converts to its entry.
  struct CachedRaster *next;
  int users;
  bool recent; // It was taken since the last raster_cache_age.
  FileStamp stamp;
  ReadHint hint; // Without its `part`.
  uint64_t part_hash;
  char path[];
} CachedRaster;

static bool matches(const CachedRaster *entry, const char *path, FileStamp stamp, ReadHint hint) {
  const bool same_shape = entry->hint.width == hint.width && entry->hint.height == hint.height &&
                          entry->hint.slices == hint.slices;
  return strcmp(entry->path, path) == 0 && memcmp(&entry->stamp, &stamp, sizeof stamp) == 0 &&
         (same_shape || !entry->raster.is_headerless) && entry->hint.depth == hint.depth &&
         entry->hint.as_stored == hint.as_stored && entry->hint.level == hint.level &&
         entry->part_hash == hash_text(0, hint.part) &&
         memcmp(&entry->hint.keys, &hint.keys, sizeof hint.keys) == 0;
}

static CachedRaster *find_entry(const RasterCache *cache, const char *path, FileStamp stamp,
                                ReadHint hint) {
  CachedRaster *entry = cache->first;
  while (entry && !matches(entry, path, stamp, hint))
    entry = entry->next;
  return entry;
}

static void free_entry(CachedRaster *entry) {
  raster_free(&entry->raster);
  free(entry);
}

bool raster_cache_has(const RasterCache *cache, const char *path, FileStamp stamp, ReadHint hint) {
  return find_entry(cache, path, stamp, hint) != NULL;
}

bool raster_cache_put(RasterCache *cache, const char *path, FileStamp stamp, ReadHint hint,
                      Raster raster) {
  CachedRaster *entry = malloc(sizeof *entry + strlen(path) + 1);
  if (!entry) {
    raster_free(&raster);
    return false;
  }
  *entry =
      (CachedRaster){raster, cache->first, .stamp = stamp, .hint = hint, hash_text(0, hint.part)};
  entry->hint.part = NULL;
  memcpy(entry->path, path, strlen(path) + 1);
  cache->first = entry;
  return true;
}

static CachedRaster *read_entry(RasterCache *cache, const Storage *storage, const char *path,
                                FileStamp stamp, ReadHint hint, Error *error) {
  Raster raster;
  if (!raster_read(storage, path, hint, &raster, error)) {
    raster_free(&raster);
    return NULL;
  }
  if (raster_cache_put(cache, path, stamp, hint, raster))
    return cache->first;
  (void)fail_memory(error);
  return NULL;
}

const Raster *raster_cache_take(RasterCache *cache, const Storage *storage, const char *path,
                                ReadHint hint, Error *error) {
  FileStamp stamp = {0};
  CachedRaster *entry =
      storage_stamp(storage, path, &stamp) ? find_entry(cache, path, stamp, hint) : NULL;
  if (!entry)
    entry = read_entry(cache, storage, path, stamp, hint, error);
  if (!entry)
    return NULL;
  entry->users++;
  entry->recent = true;
  return &entry->raster;
}

int64_t raster_cache_largest(const RasterCache *cache) {
  int64_t bytes = 0;
  for (const CachedRaster *entry = cache->first; entry; entry = entry->next)
    bytes = larger(bytes, (int64_t)raster_bytes(&entry->raster));
  return bytes;
}

void raster_cache_give_back(const Raster *raster) {
  if (raster)
    ((CachedRaster *)raster)->users--;
}

void raster_cache_age(RasterCache *cache) {
  for (CachedRaster **link = &cache->first; *link;) {
    CachedRaster *entry = *link;
    if (entry->users > 0 || entry->recent) {
      entry->recent = false;
      link = &entry->next;
    } else {
      *link = entry->next;
      free_entry(entry);
    }
  }
}

void raster_cache_free(RasterCache *cache) {
  raster_cache_age(cache); // The first call spares the recent entries, and the second frees them.
  raster_cache_age(cache);
}
