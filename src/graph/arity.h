// How many buffers a kernel may read and write. Native kernels include this and not node.h, so that
// a change to the graph does not recompile them.
#pragma once

enum { MAX_CHANNELS = 4, MAX_INPUTS = 12 };
