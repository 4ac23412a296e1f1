// The images that --as has named, and their fields.
#pragma once

#include "plan/plan.h"

typedef struct NamedImage {
  const struct NamedImage *next;
  const char *name;
  Image image;
  int maker; // The index of the step that made the image.
} NamedImage;

void plan_name_image(Plan *plan, const char *name, Image image, int maker);

// Finds the longest image name at the start of `text`, or returns NULL. The name must be followed
// by one of `marks`, or by a character that cannot be in a name. If several images have that name,
// the latest is returned.
const NamedImage *frame_find_name(const CallFrame *frame, const char *text, const char *marks);

// Replaces the image with one of its fields. `fields` is a path such as ".uv.r", `length` bytes
// long, and may be empty.
bool follow_fields(Plan *plan, const char *fields, size_t length, Image *image, Error *error);

// Looks up NAME or NAME.FIELD, and marks the image as used. name_length says where `name` ends. An
// unknown name is refused.
bool plan_take_image(Plan *plan, const char *name, Image *image, Error *error);

// Likewise for a value of param_image, with the frame's names. The value may also be a number, a
// colour, or v with its fields. `current` is the image that v stands for, and may have no channels.
bool plan_take_value(Plan *plan, const CallFrame *frame, NamedImage current, const char *text,
                     Image *image, Error *error);

// Whether plan_take_image would find the image.
bool plan_has_image(Plan *plan, const char *name);

// The latest name given to a step's result, or NULL.
const char *plan_name_of(const Plan *plan, int step);

// Whether a step that the user wrote made the current image, and nothing has used or named it.
bool plan_current_image_is_unused(const Plan *plan, const Image *image);
