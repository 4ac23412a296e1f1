#include "steps/terrain/sun.h"

#include <string.h>

static bool parse_sun(const Param *param, const char *text, void *value) {
  (void)param;
  Sun *sun = value;
  *sun = (Sun){.given = true, .shines = strcmp(text, "none") != 0};
  return !sun->shines ||
         (read_real(&text, -MAX_DEGREES, MAX_DEGREES, &sun->azimuth) && read_mark(&text, ',') &&
          read_real(&text, 0, 90, &sun->elevation) && !*text);
}

const ParamType param_sun = {
    sizeof(Sun), parse_sun,
    .allowed = "none, or two angles with a comma between them, the second from 0 to 90"};
