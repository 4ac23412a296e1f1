// --info: prints the CPU, the OpenGL devices, the limits and what `auto` chooses.
#pragma once

#include "lang/settings.h"
#include "run/engine.h"

// A lack of OpenGL is reported, but is not an error.
bool print_info(Engine *engine, const Settings *settings, Error *error);
