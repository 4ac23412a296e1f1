#include "os/temporaries.h"

#include "os/disk.h"
#include "os/thread.h"

static Lock lock = NEW_LOCK;
static Condition change_ended = NEW_CONDITION;
static Temporary *first;
static int changes_under_way;
static unsigned changes_begun;
static bool is_ending;

unsigned temporaries_begin_change(void) {
  lock_acquire(&lock);
  while (is_ending)
    condition_wait(&change_ended, &lock);
  changes_under_way++;
  const unsigned number = changes_begun++;
  lock_release(&lock);
  return number;
}

void temporaries_end_change(void) {
  lock_acquire(&lock);
  changes_under_way--;
  condition_wake_all(&change_ended);
  lock_release(&lock);
}

void temporaries_add(Temporary *temporary) {
  lock_acquire(&lock);
  temporary->next = first;
  temporary->link = &first;
  if (first)
    first->link = &temporary->next;
  first = temporary;
  lock_release(&lock);
}

void temporaries_drop(const Temporary *temporary) {
  lock_acquire(&lock);
  *temporary->link = temporary->next;
  if (temporary->next)
    temporary->next->link = temporary->link;
  lock_release(&lock);
}

void temporaries_remove_all(void) {
  lock_acquire(&lock);
  is_ending = true;
  while (changes_under_way > 0)
    condition_wait(&change_ended, &lock);
  for (const Temporary *temporary = first; temporary; temporary = temporary->next)
    disk_remove(temporary->path);
  lock_release(&lock);
}
