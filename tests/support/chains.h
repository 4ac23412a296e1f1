// Random commands, drawn from the steps' descriptors.
#pragma once

#include <stddef.h>

#include "base/random.h"

int below(Random *random, int count);

#define ANY(random, ...) any(random, (const char *const[]){__VA_ARGS__, NULL})
const char *any(Random *random, const char *const *words);

// The settings of a small picture, and the file in.png of its size.
const char *any_picture(Random *random);

// Adds that many exact steps to the settings, after naming two noises a and b. No output follows.
const char *any_chain(Random *random, const char *settings, int length);

// A picture and a chain. The number gives the first filter and the kind of image that it gets, so
// any 600 in a row try each exact step on each usage, with and without alpha, and on fields.
const char *numbered_chain(uint32_t number, Random *random);

// Adds that many exact steps to a job that has already named a and b.
const char *add_any_steps(Random *random, const char *job, int length);

// If GPUNOISE_TWIN names another build of gpunoise, such as the WebAssembly one, it must write
// these bytes too. The job has no output.
void expect_same_from_twin(const char *job, const void *floats, size_t size);

// Which chains a test draws, by their seeds.
uint32_t first_chain(void);
uint32_t chain_count(void);
