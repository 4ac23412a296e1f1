// --info: the machine, as gpunoise sees it.
#pragma once

#include "lang/settings.h"
#include "run/engine.h"

// A machine without OpenGL is reported, and is no failure.
bool print_info(Engine *engine, const Settings *settings, Error *error);
