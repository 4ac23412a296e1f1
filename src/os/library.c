#include "os/library.h"

#include <string.h>

#include "os/thread.h"

void library_store(const Import *import, const void *address) {
  static Lock lock = NEW_LOCK;
  lock_acquire(&lock);
  if (memcmp(import->pointer, address, sizeof(void *)) != 0)
    memcpy(import->pointer, address, sizeof(void *));
  lock_release(&lock);
}
