#include "os/library.h"

#include <dlfcn.h>

bool library_import(const char *file, const Import *imports, int count, Error *error) {
  void *library = dlopen(file, RTLD_LAZY | RTLD_GLOBAL);
  if (!library)
    return fail(error, "cannot load %s", dlerror());
  for (int i = 0; i < count; i++) {
    void *address = dlsym(library, imports[i].name);
    if (!address)
      return fail(error, "%s has no %s", file, imports[i].name);
    library_store(&imports[i], &address);
  }
  return true;
}
