// Tells image formats apart by their first bytes.
#pragma once

#include "io/decoder.h"

enum { LONGEST_SIGNATURE = 16 };

// Returns the decoder for the content's signature, or NULL. Raw samples may match a signature by
// chance, so with `may_be_raw` only the formats that often have a wrong extension are tried.
Decoder *signature_decoder(Content content, bool may_be_raw);

// Names a recognised format that gpunoise cannot read, such as "a GIF"; otherwise returns NULL.
const char *signature_of_other(Content content);
