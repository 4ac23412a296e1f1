// The name=value words after --shader, which give its uniforms numbers, images and files.
#pragma once

#include "plan/step.h"
#include "steps/shader/shader.h"

typedef struct {
  const char *text;
  const char *recipe; // That it stands in; may be NULL.
} AssignmentWord;

// Gives the shader's node the image as RGBA, and says which of its inputs that is.
bool shader_add_image(Graph *graph, Node *node, Image image, int *input, Error *error);

// Fills in the use's assignments and bindings, and reads the files that those need.
bool shader_read_assignments(Plan *plan, const AssignmentWord *words, int count, ShaderUse *use,
                             Node *node, Error *error);
