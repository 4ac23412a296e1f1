#include "cli/info.h"

#include <errno.h>
#include <inttypes.h>

#include "cli/console.h"
#include "device/gl/open.h"

// Opens a device, and prints it, or adds it to `list` for --json. If EGL lists no devices, `index`
// is AUTO, for whichever context can be opened.
static void report_device(Engine *engine, Machine machine, int64_t index, cJSON *list) {
  machine.backend = BACKEND_GPU;
  machine.shader_kind = SHADER_AUTO;
  machine.device = index;
  DeviceChoice device;
  Error error;
  const int json_state = errno; // See json_add_line.
  const bool opened = engine_choose(engine, &machine, &device, &error);
  errno = json_state;
  if (!list) {
    if (index == AUTO)
      printf("OpenGL     ");
    else
      printf("Device %-3" PRId64 " ", index);
    if (opened)
      printf("%s\n           OpenGL %s through %s; %s; textures to %d a side\n",
             device_renderer(&device).text, device.gpu->version, device.gpu->context,
             device.gpu->compute ? "fragment and compute" : "fragment only", device.gpu->max_side);
    else
      printf("%s\n", error.message);
    return;
  }
  cJSON *object = cJSON_CreateObject();
  if (index != AUTO)
    cJSON_AddNumberToObject(object, "device", (double)index);
  if (opened) {
    cJSON_AddStringToObject(object, "renderer", device.gpu->renderer);
    cJSON_AddStringToObject(object, "version", device.gpu->version);
    cJSON_AddStringToObject(object, "context", device.gpu->context);
    cJSON_AddBoolToObject(object, "software", device.gpu->software);
    cJSON_AddBoolToObject(object, "compute", device.gpu->compute);
    cJSON_AddNumberToObject(object, "max_texture_side", device.gpu->max_side);
  } else {
    cJSON_AddStringToObject(object, "error", error.message);
  }
  json_append(list, object);
}

static cJSON *info_object(const DeviceChoice *chosen) {
  cJSON *object = json_new_object();
  cJSON_AddStringToObject(object, "version", VERSION);
  cJSON_AddNumberToObject(object, "threads", chosen->limits.threads);
  cJSON_AddStringToObject(object, "vector", vector_names[chosen->vector]);
  cJSON *choice = cJSON_AddObjectToObject(object, "auto");
  cJSON_AddStringToObject(choice, "backend", device_backend(chosen));
  cJSON_AddStringToObject(choice, "stage", device_stage(chosen));
  cJSON_AddStringToObject(choice, "renderer", device_renderer(chosen).text);
  cJSON *limits = cJSON_AddObjectToObject(object, "limits");
  cJSON_AddNumberToObject(limits, "side", MAX_SIDE);
  cJSON_AddNumberToObject(limits, "file_pixels", (double)MAX_FILE_PIXELS);
  cJSON_AddNumberToObject(limits, "origin", (double)MAX_ORIGIN);
  return object;
}

bool print_info(Engine *engine, const Settings *settings, Error *error) {
  Machine machine = settings->machine;
  machine.backend = BACKEND_AUTO;
  DeviceChoice chosen;
  if (!engine_choose(engine, &machine, &chosen, error))
    return false;
  const int count = machine.context == CONTEXT_GLFW ? 0 : gl_device_count();
  cJSON *object = settings->json ? info_object(&chosen) : NULL;
  cJSON *list = cJSON_AddArrayToObject(object, "devices");
  if (settings->json && !list)
    return print_json(stdout, object, error);
  if (!settings->json)
    printf("gpunoise   %s\n"
           "CPU        %d threads, vector level %s\n"
           "Auto       %s%s\n"
           "Limits     %d pixels a side, %" PRId64 " in a file; regions start within %" PRId64
           " of 0\n",
           VERSION, chosen.limits.threads, vector_names[chosen.vector],
           describe_device(&chosen).text,
           chosen.gpu && !machine_names_gpu(&machine) ? ", for heavy work; else the CPU" : "",
           MAX_SIDE, MAX_FILE_PIXELS, MAX_ORIGIN);

  for (int index = 0; index < count; index++)
    report_device(engine, machine, index, list);
  if (count == 0)
    report_device(engine, machine, AUTO, list);
  return settings->json ? print_json(stdout, object, error) : true;
}
