// Starts a hardware GPU's driver and makes a context on a thread of its own, while the caller goes
// on with other work. Call all of these from the thread that is to have the context.
#pragma once

#include "device/gl/gl.h"

typedef struct Opener Opener;

Opener *opener_start(Error *error); // NULL on failure.
bool opener_is_done(const Opener *opener);

// Waits for it and frees it. NULL if no hardware would open. `main_thread` is as a GlRequest's.
Gl *opener_finish(Opener *opener, GlRequest request);
