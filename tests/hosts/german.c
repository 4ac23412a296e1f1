// Linked into a Windows program, this gives the program a locale with a decimal comma. The program
// aborts unless that locale is still in force at its end.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_locale(void) {
  char half[8];
  snprintf(half, sizeof half, "%.1f", strtod("0,5", NULL));
  if (strcmp(half, "0,5") != 0)
    abort();
}

__attribute__((constructor)) static void set_locale(void) {
  setlocale(LC_ALL, "German");
  atexit(check_locale);
}
