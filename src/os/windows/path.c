#include "os/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/rect.h"
#include "os/windows/win32.h"

// ---- Spelling ----

bool path_is_null(const char *path) {
  return strcmp(path, NULL_DEVICE) == 0 || _stricmp(path, "nul") == 0 ||
         _stricmp(path, "nul:") == 0 || _stricmp(path, "\\\\.\\nul") == 0;
}

// Whether the path is the null device, or of the form \\.\pipe\NAME.
static bool is_device(const char *path) {
  return path_is_null(path) || (strspn(path, PATH_SEPARATORS) == 2 && path[2] == '.' &&
                                strspn(path + 3, PATH_SEPARATORS));
}

// Whether this part of a path is a reserved device name, with or without an extension.
static bool is_reserved_name(const char *part) {
  static const char *const plain[] = {"con", "prn", "aux", "nul"}, *const numbered[] = {"com",
                                                                                        "lpt"};
  const size_t length = strcspn(part, "." PATH_SEPARATORS);
  bool found = false;
  for (int i = 0; i < COUNT(plain); i++)
    found |= length == 3 && _strnicmp(part, plain[i], 3) == 0;
  for (int i = 0; i < COUNT(numbered); i++)
    found |=
        length == 4 && _strnicmp(part, numbered[i], 3) == 0 && part[3] >= '1' && part[3] <= '9';
  return found;
}

// A colon is refused because Windows would write to an alternate data stream of another file.
const char *path_fault(const char *path) {
  if (is_device(path))
    return NULL;
  if (strspn(path, PATH_SEPARATORS) == 2 && path[2] == '?') // As \\?\UNC\server\share.
    path += 3 + strspn(path + 3, PATH_SEPARATORS);
  path += path_drive_length(path);
  if (strpbrk(path, "<>:\"|?*"))
    return "Windows allows none of < > : \" | ? * in a name";
  for (; *path; path += strspn(path, PATH_SEPARATORS)) {
    const size_t length = strcspn(path, PATH_SEPARATORS);
    if (is_reserved_name(path))
      return "Windows keeps the names CON, PRN, AUX, NUL, COM1 to COM9 and LPT1 to LPT9 for "
             "devices";
    if (strspn(path, ".") < length && strchr(". ", path[length - 1]))
      return "Windows would drop the dot or space that ends a name";
    path += length;
  }
  return NULL;
}

WidePath wide_path(const char *path) {
  wchar_t typed[LONGEST_PATH], full[LONGEST_PATH];
  WidePath wide = {{0}};
  if (!MultiByteToWideChar(CP_UTF8, 0, path_is_null(path) ? "NUL" : path, -1, typed, LONGEST_PATH))
    return wide;
  const DWORD length = GetFullPathNameW(typed, LONGEST_PATH, full, NULL);
  if (length == 0 || length >= LONGEST_PATH)
    return wide;
  const bool has_drive = full[1] == L':', has_server = !has_drive && !wcschr(L".?", full[2]);
  wcscpy(wide.text, has_drive ? L"\\\\?\\" : has_server ? L"\\\\?\\UNC" : L"");
  wcscat(wide.text, full + has_server);
  return wide;
}

static bool narrow_path(const wchar_t *wide, char path[LONGEST_PATH]) {
  errno = ENAMETOOLONG;
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, LONGEST_PATH, NULL, NULL) > 0;
}

// ---- What is there ----

// Returns 0 for a missing file. A device is not queried, since that would connect to a pipe.
static DWORD attributes_of(const char *path) {
  const DWORD attributes =
      is_device(path) ? FILE_ATTRIBUTE_DEVICE : GetFileAttributesW(wide_path(path).text);
  return attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes | FILE_ATTRIBUTE_NORMAL;
}

bool path_is_stream(const char *path) {
  return path_is_stdout(path) ||
         attributes_of(path) & (FILE_ATTRIBUTE_DEVICE | FILE_ATTRIBUTE_DIRECTORY);
}

bool path_exists(const char *path) {
  errno = ENOENT;
  return attributes_of(path) != 0;
}

bool path_is_folder(const char *path) {
  return attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY;
}

HANDLE open_handle(const char *path, DWORD access, DWORD disposition) {
  HANDLE handle = CreateFileW(wide_path(path).text, access, SHARE_ALL, NULL, disposition,
                              FILE_ATTRIBUTE_NORMAL, NULL);
  if (handle == INVALID_HANDLE_VALUE && !fail_with_last_error() &&
      attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY)
    errno = EISDIR;
  return handle;
}

bool path_list_folder(const char *folder, FolderVisitor *visit, void *context) {
  char pattern[LONGEST_PATH + 2];
  snprintf(pattern, sizeof pattern, "%s/*", folder);
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(wide_path(pattern).text, &entry);
  if (listing == INVALID_HANDLE_VALUE)
    return fail_with_last_error();
  do {
    char name[3 * MAX_PATH];
    if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
      visit(context, name,
            entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                    IsReparseTagNameSurrogate(entry.dwReserved0)
                ? ENTRY_OTHER
            : entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER
                                                                : ENTRY_FILE);
  } while (FindNextFileW(listing, &entry));
  FindClose(listing);
  return true;
}

bool path_name_may_be_alias(const char *path) {
  (void)path;
  return true;
}

// Resolves links, short names and substituted drives. Fails if the path does not exist.
static bool resolve_existing(WidePath *path) {
  HANDLE handle =
      CreateFileW(path->text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (handle == INVALID_HANDLE_VALUE)
    return false;
  WidePath final;
  const DWORD length = GetFinalPathNameByHandleW(handle, final.text, LONGEST_PATH, 0);
  CloseHandle(handle);
  if (length > 0 && length < LONGEST_PATH)
    *path = final;
  return true;
}

static WidePath follow_link(const char *path) {
  WidePath wide = wide_path(path);
  if (attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT)
    resolve_existing(&wide);
  return wide;
}

bool path_follow_links(const char *path, char target[LONGEST_PATH]) {
  if (attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT)
    return narrow_path(follow_link(path).text, target);
  return path_beside(target, "", path);
}

static int64_t join_halves(DWORD high, DWORD low) {
  return (int64_t)((uint64_t)high << 32 | low);
}

// The file is not opened, because an open handle would keep an editor from replacing it.
bool path_stamp(const char *path, FileStamp *stamp) {
  WIN32_FILE_ATTRIBUTE_DATA data;
  if (path_is_stream(path) ||
      !GetFileAttributesExW(follow_link(path).text, GetFileExInfoStandard, &data))
    return false;
  *stamp = (FileStamp){
      join_halves(data.nFileSizeHigh, data.nFileSizeLow),
      {join_halves(data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime),
       join_halves(data.ftCreationTime.dwHighDateTime, data.ftCreationTime.dwLowDateTime)}};
  return true;
}

bool path_strict_stamp(const char *path, FileStamp *stamp) {
  if (!path_stamp(path, stamp))
    return false;
  HANDLE file = CreateFileW(follow_link(path).text, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL,
                            OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE)
    return false;
  FILE_BASIC_INFO times = {0};
  const bool is_known = GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
  CloseHandle(file);
  stamp->marks[2] = times.ChangeTime.QuadPart;
  return is_known;
}

// Resolves the longest prefix of the path that exists, and appends the rest.
static WidePath resolve(const WidePath *whole) {
  WidePath known = *whole;
  size_t length = wcslen(known.text);
  for (wchar_t *last; !resolve_existing(&known) && (last = wcsrchr(known.text, L'\\'));) {
    *last = 0;
    length = (size_t)(last - known.text);
  }
  const wchar_t *rest = whole->text + length;
  const size_t own = wcslen(known.text);
  if (own > 0 && known.text[own - 1] == L'\\' && *rest)
    rest++;
  wcsncat(known.text, rest, LONGEST_PATH - smaller((int64_t)own, LONGEST_PATH));
  return known;
}

void path_identity(const char *path, char identity[LONGEST_PATH]) {
  if (!path_is_stdout(path) && !is_device(path)) {
    const WidePath whole = wide_path(path);
    WidePath resolved = resolve(&whole);
    CharUpperW(resolved.text);
    if (resolved.text[0] && narrow_path(resolved.text, identity))
      return;
  }
  snprintf(identity, LONGEST_PATH, "%s", path_is_stdout(path) ? "-" : path);
}
