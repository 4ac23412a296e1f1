// Maps Windows's error codes to errno. Common causes get their usual errno value, and any other is
// stored as the negative of its Windows code.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/rect.h"
#include "os/windows/win32.h"

bool fail_with_last_error(void) {
  static const struct {
    DWORD code;
    int number;
  } common[] = {{ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
                {ERROR_FILE_EXISTS, EEXIST},      {ERROR_ALREADY_EXISTS, EEXIST},
                {ERROR_ACCESS_DENIED, EACCES},    {ERROR_DISK_FULL, ENOSPC},
                {ERROR_BROKEN_PIPE, EPIPE},       {ERROR_NO_DATA, EPIPE},
                {ERROR_PIPE_NOT_CONNECTED, EPIPE}};
  const DWORD code = GetLastError();
  errno = -(int)code;
  for (int i = 0; i < COUNT(common); i++)
    if (common[i].code == code)
      errno = common[i].number;
  return false;
}

const char *system_message(void) {
  static _Thread_local char text[512];
  if (errno >= 0)
    return strerror(errno);
  if (errno == IN_USE)
    return "another program has it open, or it is protected";
  const DWORD code = (DWORD)-errno;
  DWORD length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                    FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                NULL, code, 0, text, sizeof text, NULL);
  while (length > 0 && strchr(". ", text[length - 1]))
    length--;
  snprintf(text + length, sizeof text - length, " (error %lu)", code);
  return text + !length;
}
