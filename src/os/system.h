// The types that differ between systems. Their code is in posix/ or in windows/.
#pragma once

#ifdef _WIN32
#include "os/windows/types.h"
#else
#include "os/posix/types.h"
#endif

// The message for the current errno. It stays valid until this thread's next call.
const char *system_message(void);
