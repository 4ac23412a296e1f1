// Tells image formats apart by their first bytes.
#pragma once

#include "io/raster.h"

enum { LONGEST_SIGNATURE = 16 };

// NULL if none matches. Raw samples may start like a file by chance, so where those are expected,
// only the formats that are often misnamed count.
Decoder *signature_decoder(Content content, bool may_be_raw);

// Completes "it is ...", for a file that gpunoise knows and does not read; else NULL.
const char *signature_of_other(Content content);
