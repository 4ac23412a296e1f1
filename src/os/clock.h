#pragma once

// Wall-clock milliseconds since some fixed moment.
double clock_ms(void);
