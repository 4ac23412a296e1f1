// The step that --show puts at the end of each job. No word names it.
#pragma once

#include "plan/step.h"

extern const Step step_show;
