#include "os/clock.h"

#include "os/windows/win32.h"

double clock_ms(void) {
  LARGE_INTEGER now, per_second;
  QueryPerformanceCounter(&now);
  QueryPerformanceFrequency(&per_second);
  return (double)now.QuadPart * 1e3 / (double)per_second.QuadPart;
}

void clock_sleep(int ms) {
  Sleep((DWORD)ms);
}
