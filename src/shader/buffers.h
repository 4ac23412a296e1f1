// The images that an ISF header names: imported files, and the targets of its passes.
#pragma once

#include "shader/shader.h"

// A zeroed one is empty.
typedef struct {
  Texture *imports[MAX_ISF_INPUTS];
  Texture *targets[MAX_ISF_PASSES][2]; // By a target's first pass: what is read, and what is drawn.
  Size largest;                        // Of the picture and all targets.
} IsfBuffers;

// Binds the imports. The buffers need isf_buffers_free even after a failure.
bool isf_buffers_create(IsfBuffers *buffers, const ShaderRun *run, Gl *gl,
                        const CustomProgram *program, Error *error);

// Clears the targets that do not persist, and binds them all.
void isf_buffers_begin_frame(IsfBuffers *buffers, const Isf *isf, const CustomProgram *program);

// After a pass has drawn its target: makes that what later passes read.
void isf_buffers_swap(IsfBuffers *buffers, const IsfPass *pass, const CustomProgram *program);

void isf_buffers_free(IsfBuffers *buffers, Gl *gl);
