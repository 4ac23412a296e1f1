// A host of the library, linked with faults.c. At most one allocation fails, so each call must
// succeed, or say that memory ran out and then succeed. It prints what the run made.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpunoise.h"

static gpunoise_status call(gpunoise_context *context, int which) {
  static const char recipe[] =
      "-i photo fit=stretch --blur 1 --normalize --ramp fire -o {seed}.ktx2 -o {seed}.csv";
  static const uint8_t pixels[] = {0, 90, 180, 255};
  switch (which) {
  case 0:
    return gpunoise_set_input(context, "a.recipe", recipe, strlen(recipe));
  case 1:
    return gpunoise_set_pixels(context, "photo", pixels, sizeof pixels,
                               (gpunoise_shape){2, 2, 1, 1, 8});
  case 2:
    return gpunoise_allow_folder(context, ".", GPUNOISE_READ);
  default:
    return gpunoise_run(context, "--backend cpu --json -s 4 --seeds 1,2 --recipe a.recipe");
  }
}

int main(void) {
  const gpunoise_options options = {.threads = 2};
  gpunoise_context *context = gpunoise_create(&options);
  if (!context)
    context = gpunoise_create(&options);
  int status = 0;
  for (int which = 0; which < 4 && status == 0; which++)
    if (call(context, which) != GPUNOISE_OK)
      status = !strstr(gpunoise_error(context), "memory") || call(context, which) != GPUNOISE_OK;
  fputs(gpunoise_error(context), stderr);
  const gpunoise_output *output = NULL;
  for (size_t i = 0; (output = gpunoise_output_at(context, i)); i++)
    printf("%s %zu %s\n", output->name, output->size, i % 2 ? (const char *)output->data : "");
  gpunoise_destroy(context);
  return status;
}
