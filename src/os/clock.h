#pragma once

// Wall-clock milliseconds since some fixed moment.
double clock_ms(void);

void clock_sleep(int ms); // A signal may cut it short.
