#pragma once

// Milliseconds on a monotonic clock, for measuring durations.
double clock_ms(void);

void clock_sleep(int ms); // A signal may end the sleep early.
