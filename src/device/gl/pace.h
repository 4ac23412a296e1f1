// How fast a program runs, by which src/device/gl/pace.c keeps submissions short.
#pragma once

// A zeroed one has not been measured.
typedef struct {
  double ms_per_cost;
  double untimed_ms; // The work that the program has been given since it was.
} Pace;
