#include "os/guard.h"

#include "os/disk.h"

unsigned guard_enter(Guard *guard) {
  lock_acquire(&guard->lock);
  while (guard->dying)
    condition_wait(&guard->left, &guard->lock);
  guard->inside++;
  const unsigned number = guard->names++;
  lock_release(&guard->lock);
  return number;
}

void guard_leave(Guard *guard) {
  lock_acquire(&guard->lock);
  guard->inside--;
  condition_wake_all(&guard->left);
  lock_release(&guard->lock);
}

void guard_add(Guard *guard, Temporary *temporary) {
  lock_acquire(&guard->lock);
  temporary->next = guard->temporaries;
  temporary->link = &guard->temporaries;
  if (temporary->next)
    temporary->next->link = &temporary->next;
  guard->temporaries = temporary;
  lock_release(&guard->lock);
}

void guard_drop(Guard *guard, const Temporary *temporary) {
  lock_acquire(&guard->lock);
  *temporary->link = temporary->next;
  if (temporary->next)
    temporary->next->link = temporary->link;
  lock_release(&guard->lock);
}

void guard_clean_up(Guard *guard) {
  lock_acquire(&guard->lock);
  guard->dying = true;
  while (guard->inside > 0)
    condition_wait(&guard->left, &guard->lock);
  for (const Temporary *temporary = guard->temporaries; temporary; temporary = temporary->next)
    disk_remove(temporary->path);
  lock_release(&guard->lock);
}
