// What a job prints.
#pragma once

#include <cJSON.h>
#include <stdio.h>

#include "job/engine.h"

// Where reports go: stdout, unless an image does.
FILE *report_stream(const Graph *graph);

// Prints the object on one line, and deletes it.
bool print_json(FILE *to, cJSON *object, Error *error);

bool print_stats(const Graph *graph, bool json, Error *error);

// "gpu" or "cpu"; how that runs its kernels; and on what.
const char *device_backend(const Device *device);
const char *device_stage(const Device *device);
Line device_renderer(const Device *device);

// All three in a phrase.
Line describe_device(const Device *device);
