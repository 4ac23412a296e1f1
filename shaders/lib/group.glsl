// A plain kernel runs in work groups of GN_GROUP x GN_GROUP threads. C includes this file too. On an H200,
// cheap kernels take 10% longer with 32 x 8, and twice as long with 8 x 8.
#ifndef GN_GROUP
#define GN_GROUP 16
#endif
