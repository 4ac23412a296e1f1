// Plans the steps of one frame in turn: those of the job itself, or those of a call.
#pragma once

#include "plan/step.h"

// `image` starts with no channels, and becomes the frame's last image. After a failure, plan->step
// is the step to blame, which may lie within a call.
bool plan_frame(Plan *plan, Image *image, Error *error);
