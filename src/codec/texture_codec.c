#include "codec/texture_codec.h"

const char *const codec_names[] = {CODEC_NAMES, "bc2"};
