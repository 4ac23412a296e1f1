// MinGW's printf and strtod ask localeconv for the decimal point, and msvcrt.dll has no per-thread
// locale. This private replacement keeps a host's decimal comma out of gpunoise.
#include <locale.h>

struct lconv *c_locale_conventions(void) __asm__("localeconv");

struct lconv *c_locale_conventions(void) {
  static struct lconv conventions = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
  return &conventions;
}
