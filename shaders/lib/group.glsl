// Threads a side of the work group that runs a plain kernel. C includes this too. On an H200, light
// kernels take 10% longer with 32 x 8, and twice as long with 8 x 8.
#ifndef GN_GROUP
#define GN_GROUP 16
#endif
