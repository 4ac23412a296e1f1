// The images that an ISF header names: imported files, and the targets of its passes.
#pragma once

#include "steps/shader/shader.h"

typedef struct {
  PingPong targets[MAX_ISF_PASSES]; // By a target's first pass.
  Size largest;                     // Of the picture and all targets.
} IsfBuffers;

// Binds the imports, and makes the targets.
void isf_buffers_create(Workspace *space, IsfBuffers *buffers, const ShaderUse *use,
                        const Program *program);

// Clears the targets that do not persist, and binds them all.
void isf_buffers_begin_frame(IsfBuffers *buffers, const Isf *isf, const Program *program);

// After a pass has drawn its target: makes that what later passes read.
void isf_buffers_swap(IsfBuffers *buffers, const IsfPass *pass, const Program *program);
