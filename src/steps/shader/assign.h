// The name=value words after --shader, which give its uniforms numbers, images and files.
#pragma once

#include "plan/step.h"
#include "steps/shader/shader.h"

typedef struct {
  const char *text;
  const char *recipe; // The recipe that contains the word; may be NULL.
} AssignmentWord;

// Adds the image to the shader's node as one RGBA input, and stores that input's index in `*input`.
bool shader_add_image(Graph *graph, Node *node, Image image, int *input, Error *error);

// Fills in the assignments and bindings of `use`, and reads the image files that they name.
bool shader_read_assignments(Plan *plan, const AssignmentWord *words, int count, ShaderUse *use,
                             Node *node, Error *error);
