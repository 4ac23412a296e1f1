#include "io/storage.h"

#include <stdlib.h>
#include <string.h>

#include "base/rect.h"

typedef struct {
  char identity[LONGEST_PATH];
  Access access;
} Folder;

// ---- The disk ----

bool storage_allow_folder(Storage *storage, const char *folder, Access access, Error *error) {
  if (!path_is_folder(folder))
    return fail(error, "cannot use the folder %s: %s", folder,
                path_exists(folder) ? "it is a file" : system_message());
  Folder allowed = {.access = access};
  path_identity(folder, allowed.identity);
  return buffer_append(&storage->folders, &allowed, sizeof allowed, error);
}

static bool is_inside(const char *identity, const char *folder) {
  const size_t length = strlen(folder);
  if (strncmp(identity, folder, length) != 0 || !identity[length])
    return false;
  return strchr(PATH_SEPARATORS, identity[length]) || strchr(PATH_SEPARATORS, folder[length - 1]);
}

// A path with .. after a missing folder could lead anywhere once that folder is created.
static bool leaves_missing_folder(const char *path) {
  for (const char *name = path; *name; name += strspn(name, PATH_SEPARATORS)) {
    const bool goes_up = strcspn(name, PATH_SEPARATORS) == 2 && strncmp(name, "..", 2) == 0;
    name += strcspn(name, PATH_SEPARATORS);
    char prefix[LONGEST_PATH];
    snprintf(prefix, sizeof prefix, "%.*s", (int)(name - path), path);
    if (goes_up && !path_exists(prefix))
      return true;
  }
  return false;
}

bool storage_on_disk(const Storage *storage, const char *path, Access access) {
  if (storage->has_whole_disk)
    return true;
  const Folder *folders = (const Folder *)storage->folders.data;
  const size_t count = storage->folders.size / sizeof(Folder);
  unsigned allowed = 0;
  for (size_t i = 0; i < count; i++)
    allowed |= folders[i].access;
  if (!(allowed & access) || path_is_stream(path) || leaves_missing_folder(path))
    return false;
  char identity[LONGEST_PATH];
  path_identity(path, identity);
  for (size_t i = 0; i < count; i++)
    if (folders[i].access & access && is_inside(identity, folders[i].identity))
      return true;
  return false;
}

// ---- Memory ----

// Memory has no folders or links, so . and .. are resolved in the text: a/./b/../c becomes a/c.
static void resolve_name(const char *name, char resolved[LONGEST_PATH]) {
  char *end = resolved;
  for (int folders = 0; *name && end < resolved + LONGEST_PATH - 2;) {
    const size_t length = strcspn(name, "/") + (strchr(name, '/') != NULL);
    const bool goes_up = strncmp(name, "../", 3) == 0;
    if (goes_up && folders > 0) {
      for (end--; end > resolved && end[-1] != '/';)
        end--;
      folders--;
    } else if (strncmp(name, "./", 2) != 0) {
      const size_t kept = (size_t)smaller((int64_t)length, resolved + LONGEST_PATH - 1 - end);
      end = (char *)memcpy(end, name, kept) + kept;
      folders += !goes_up;
    }
    name += length;
  }
  *end = 0;
}

// Returns the newest file with this name, or NULL.
static MemoryFile *find_in(const Buffer *list, const char *name) {
  MemoryFile *files = (MemoryFile *)list->data;
  if (!files)
    return NULL;
  char wanted[LONGEST_PATH], held[LONGEST_PATH];
  resolve_name(name, wanted);
  for (size_t i = list->size / sizeof(MemoryFile); i > 0; i--) {
    resolve_name(files[i - 1].name, held);
    if (strcmp(held, wanted) == 0)
      return &files[i - 1];
  }
  return NULL;
}

static const MemoryFile *find_in_memory(const Storage *storage, const char *name) {
  const MemoryFile *output = find_in(&storage->outputs, name);
  return output ? output : find_in(&storage->inputs, name);
}

bool storage_is_in_memory(const Storage *storage, const char *path) {
  return find_in_memory(storage, path) != NULL;
}

static void free_file(MemoryFile *file) {
  free(file->name);
  buffer_free(&file->bytes);
}

static bool add_file(Storage *storage, Buffer *list, const char *name, Buffer bytes, Error *error) {
  MemoryFile file = {strdup(name), bytes, ++storage->serials};
  if (file.name ? buffer_append(list, &file, sizeof file, error) : fail_memory(error))
    return true;
  free_file(&file);
  return false;
}

bool storage_set_input(Storage *storage, const char *name, Buffer bytes, Error *error) {
  MemoryFile *earlier = find_in(&storage->inputs, name);
  if (!earlier)
    return add_file(storage, &storage->inputs, name, bytes, error);
  buffer_free(&earlier->bytes);
  *earlier = (MemoryFile){earlier->name, bytes, ++storage->serials};
  return true;
}

bool storage_add_output(Storage *storage, const char *name, Buffer bytes, Error *error) {
  return add_file(storage, &storage->outputs, name, bytes, error);
}

static void truncate_list(Buffer *list, size_t count) {
  for (; list->size > count * sizeof(MemoryFile); list->size -= sizeof(MemoryFile))
    free_file((MemoryFile *)(list->data + list->size) - 1);
}

void storage_clear_inputs(Storage *storage) {
  truncate_list(&storage->inputs, 0);
}

void storage_keep_outputs(Storage *storage, size_t count) {
  truncate_list(&storage->outputs, count);
}

void storage_free(Storage *storage) {
  storage_clear_inputs(storage);
  storage_keep_outputs(storage, 0);
  buffer_free(&storage->inputs);
  buffer_free(&storage->outputs);
  buffer_free(&storage->folders);
}

// ---- Memory or disk ----

bool storage_has(const Storage *storage, const char *path) {
  return find_in_memory(storage, path) ||
         (storage_on_disk(storage, path, ACCESS_READ) && path_exists(path));
}

bool storage_is_stream(const Storage *storage, const char *path) {
  return storage->has_whole_disk && path_is_stream(path);
}

bool storage_stamp(const Storage *storage, const char *path, FileStamp *stamp) {
  const MemoryFile *file = find_in_memory(storage, path);
  if (!file)
    return storage_on_disk(storage, path, ACCESS_READ) && path_stamp(path, stamp);
  *stamp = (FileStamp){(int64_t)file->bytes.size, {file->serial}};
  return true;
}

void storage_identity(const Storage *storage, const char *path, char identity[LONGEST_PATH]) {
  if (storage_on_disk(storage, path, ACCESS_EITHER))
    path_identity(path, identity);
  else
    resolve_name(path, identity);
}

typedef struct {
  char prefix[LONGEST_PATH]; // The resolved folder, with its final slash.
  FolderVisitor *visit;
  void *context;
  Buffer folders; // The names of the folders that have been visited, each between two slashes.
  bool found;
} Listing;

// A folder in memory exists only as part of its files' names.
static void list_entry(Listing *listing, char *name) {
  char *slash = strchr(name, '/');
  if (!slash) {
    listing->visit(listing->context, name, ENTRY_FILE);
    return;
  }
  slash[1] = 0;
  if (listing->folders.size > 0 && strstr((const char *)listing->folders.data, name - 1))
    return;
  // Without memory, a folder is only visited again.
  (void)buffer_append(&listing->folders, name - 1, strlen(name - 1), &(Error){0});
  *slash = 0;
  listing->visit(listing->context, name, ENTRY_FOLDER);
}

static void list_memory(Listing *listing, const Buffer *list) {
  const MemoryFile *files = (const MemoryFile *)list->data;
  const size_t length = strlen(listing->prefix);
  for (size_t i = 0; i < list->size / sizeof(MemoryFile); i++) {
    char name[1 + LONGEST_PATH];
    resolve_name(files[i].name, name + 1);
    if (strncmp(name + 1, listing->prefix, length) != 0)
      continue;
    listing->found = true;
    name[length] = '/';
    list_entry(listing, name + 1 + length);
  }
}

bool storage_list_folder(const Storage *storage, const char *folder, FolderVisitor *visit,
                         void *context) {
  char inside[LONGEST_PATH];
  Listing listing = {.visit = visit, .context = context};
  snprintf(inside, sizeof inside, "%s%sfile", folder, *path_name(folder) ? "/" : "");
  resolve_name(inside, listing.prefix);
  listing.prefix[path_name(listing.prefix) - listing.prefix] = 0;
  list_memory(&listing, &storage->inputs);
  list_memory(&listing, &storage->outputs);
  buffer_free(&listing.folders);
  return (storage_on_disk(storage, inside, ACCESS_READ) &&
          path_list_folder(folder, visit, context)) ||
         listing.found;
}

bool storage_fail_to_list(const Storage *storage, const char *folder, Error *error) {
  return fail(error, "cannot read the folder %s: %s", folder,
              storage->has_whole_disk ? system_message() : "it has no file that may be read");
}

bool storage_open(const Storage *storage, const char *path, StoredFile *opened, Error *error) {
  const MemoryFile *file = find_in_memory(storage, path);
  *opened = (StoredFile){0};
  if (file) {
    opened->content = (Content){file->bytes.data, file->bytes.size};
    return true;
  }
  if (!storage_on_disk(storage, path, ACCESS_READ))
    return fail(error,
                "cannot read %s: it is none of the inputs in memory, and lies in no folder that "
                "may be read",
                path);
  opened->file = input_open(path);
  opened->may_map = storage->has_whole_disk && !storage->watched;
  return opened->file ? true
                      : fail(error, "cannot read %s: %s", path_as_input(path), system_message());
}

void storage_close(StoredFile opened) {
  if (opened.file && opened.file != stdin)
    fclose(opened.file);
}
