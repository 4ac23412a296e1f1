// The outputs that go to the window of --show.
#pragma once

#include "plan/image.h"

// Adds a copy of a file's output for the window.
void show_output(Graph *graph, Output output);

// Makes the window open on this image, or on the lit view of this material.
void show_final_image(Graph *graph, Image image);
