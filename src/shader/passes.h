// How a shader joins the graph.
#pragma once

#include "shader/shader.h"

// Starts the pass of a run, and has the graph free the run's shader. NULL on failure.
ShaderRun *new_shader_run(Graph *graph, Pass *pass, Error *error);

// Gives the pass the whole of an image, and says which of its inputs that is.
bool add_shader_input(Graph *graph, Pass *pass, Image image, int *input, Error *error);
