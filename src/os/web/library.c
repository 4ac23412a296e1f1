#include "os/library.h"

bool library_import(const char *file, const Import *imports, int count, Error *error) {
  for (int i = 0; i < count; i++) {
    if (!imports[i].linked)
      return fail(error, "gpunoise has no %s in a browser; the command has", file);
    library_store(&imports[i], &imports[i].linked);
  }
  return true;
}
