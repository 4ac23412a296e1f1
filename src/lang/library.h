// The recipes that are built into the program, from examples/materials/.
#pragma once

#include "base/text.h"

typedef struct {
  const char *path; // Within the library, such as "parts/moss.recipe".
  const unsigned char *text;
} LibraryRecipe;

extern const LibraryRecipe library_recipes[]; // Ends with a NULL path.

// Messages put this before a path within the library.
#define LIBRARY_FOLDER "<library>/"

// `name` may leave out the folder and the extension. Returns NULL if there is no such recipe.
const LibraryRecipe *library_find(const char *name);

Line library_name(const LibraryRecipe *recipe); // Such as "moss".

// A part changes the image or material that it is given. The others are whole materials.
bool library_is_part(const LibraryRecipe *recipe);

// Whether a recipe's path starts with LIBRARY_FOLDER.
bool is_library_path(const char *path);
