// What differs between systems in the other headers here. The code that differs is in posix/ and
// windows/, of which a build takes one.
#pragma once

#ifdef _WIN32
#include "os/windows/types.h"
#else
#include "os/posix/types.h"
#endif

// Says why a function that sets errno has failed. The text lasts until the thread's next call.
const char *system_message(void);
