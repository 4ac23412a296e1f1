// What the pretended GPU and the pretended driver share.
#pragma once

// How far the program's clock runs ahead of the real one.
extern _Atomic double pretended_ms;
