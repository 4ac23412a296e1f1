// Makes a material in memory, as a game would while it loads, and saves one map to look at.
// It compiles as C or C++:  cc embed.c $(pkg-config --cflags --libs gpunoise)
#include <gpunoise.h>
#include <stdio.h>
#include <string.h>

static const char recipe[] =
    "--param clay=#8f533f\n"
    "--noise frequency=60 octaves=3 --as grain\n"
    "--pattern bricks count=4x12 gap=0.8% bevel=0.6% --as wall\n"
    "--math 'mix(#b3a691, {clay} * (0.6 + 0.4 * wall.id + 0.4 * grain), wall)' -o albedo.png\n"
    "--math 'wall * (0.8 + 0.2 * grain)' -o height.r16\n"
    "--normal-map 0.01 -o normal.ktx2\n";

static int save(const gpunoise_output *output) {
  FILE *file = fopen(output->name, "wb");
  if (!file)
    return 0;
  const size_t written = fwrite(output->data, 1, output->size, file);
  return fclose(file) == 0 && written == output->size;
}

int main(void) {
  gpunoise_context *context = gpunoise_create(NULL);
  if (gpunoise_set_input(context, "wall.recipe", recipe, strlen(recipe)) != GPUNOISE_OK ||
      gpunoise_run(context, "--size 512 --seed 3 --recipe wall.recipe clay=#a5603f") !=
          GPUNOISE_OK) {
    fprintf(stderr, "%s\n", gpunoise_error(context));
    gpunoise_destroy(context);
    return 1;
  }
  // A game would upload each map here.
  const gpunoise_output *map = NULL;
  for (size_t i = 0; (map = gpunoise_output_at(context, i)); i++)
    printf("%s: %d wide, %s, %zu bytes\n", map->name, (int)map->shape.width, map->usage, map->size);
  const int saved = save(gpunoise_find_output(context, "albedo.png"));
  gpunoise_destroy(context);
  return !saved;
}
