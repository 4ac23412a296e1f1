// The images that --as has named, and their fields.
#pragma once

#include "plan/plan.h"

typedef struct NamedImage {
  const struct NamedImage *next;
  const char *name;
  Image image;
  int maker; // The step whose result it is.
} NamedImage;

void plan_name_image(Plan *plan, const char *name, Image image);

// The latest image with the longest name that the text starts with, where that name is followed by
// one of `marks` or by what no name has. NULL if there is none.
const NamedImage *plan_find_name(const Plan *plan, const char *text, const char *marks);

// Replaces the image by a field of it. The `length` bytes of `fields` are such as ".uv.r", or none.
bool follow_fields(Graph *graph, const char *fields, size_t length, Image *image, Error *error);

// Finds NAME or NAME.FIELD, and counts it as taken. It ends where name_length says. An unknown one
// is refused.
bool plan_take_image(Plan *plan, const char *name, Image *image, Error *error);

// Whether plan_take_image would find it.
bool plan_has_image(Plan *plan, const char *name);

// The latest name of that step's result; NULL if it has none.
const char *plan_name_of(const Plan *plan, int step);

// Whether a step of the command made the current image, and nothing has taken or named it.
bool plan_current_image_is_unused(const Plan *plan, const Image *image);
