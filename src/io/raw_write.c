// Samples with no header: little-endian, channels interleaved.
#include "io/format.h"

const Format format_raw = {
    .extension = "raw",
    .summary = "No header, little-endian, channels interleaved, top row first",
    .depths = {32, 16, 8},
    .volumes = true,
};

const Format format_r8 = {
    .extension = "r8",
    .summary = "Raw unsigned bytes",
    .depths = {8},
    .volumes = true,
};

const Format format_r16 = {
    .extension = "r16",
    .summary = "Raw unsigned 16-bit integers",
    .depths = {16},
    .volumes = true,
};

const Format format_r32 = {
    .extension = "r32",
    .summary = "Raw floats",
    .depths = {32},
    .volumes = true,
};
