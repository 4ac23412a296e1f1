#include "api/update.h"

#include <isa-l/crc64.h>
#include <string.h>

#include "base/hash.h"

// ---- Hashes of files ----

typedef bool FileHasher(const char *path, uint64_t *hash);

static bool hash_stamp(const char *path, uint64_t *hash) {
  FileStamp stamp;
  if (!path_strict_stamp(path, &stamp))
    return false;
  *hash = hash_bytes(*hash, &stamp, sizeof stamp);
  return true;
}

static bool hash_content(const char *path, uint64_t *hash) {
  FILE *file = input_open(path);
  if (!file)
    return false;
  uint8_t piece[1 << 16];
  uint64_t checksum = 0;
  for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
    checksum = crc64_ecma_refl(checksum, piece, size);
  vector_clear_upper_lanes();
  *hash = hash_number(*hash, checksum);
  const bool is_whole = !ferror(file);
  fclose(file);
  return is_whole;
}

typedef struct {
  uint64_t all;
  uint64_t settled_inputs; // Of the inputs that no earlier job writes.
  bool is_whole;           // Every file was there.
} Digest;

static Digest digest_files(const UpdatedJob *job, FileHasher *hash_file) {
  Digest digest = {job->words, .is_whole = true};
  for (const JobFile *file = job->files; file; file = file->next) {
    if (file->is_folder)
      continue;
    uint64_t hash = hash_text(file->is_output, file->path);
    digest.is_whole &= hash_file(file->path, &hash);
    digest.all = hash_number(digest.all, hash);
    if (!file->is_output && !file->is_pending)
      digest.settled_inputs = hash_number(digest.settled_inputs, hash);
  }
  return digest;
}

// Returns NULL if the job writes nothing.
static const char *first_output(const UpdatedJob *job) {
  const JobFile *file = job->files;
  while (file && !file->is_output)
    file = file->next;
  return file ? file->path : NULL;
}

// ---- Checking ----

bool update_begin_job(Update *update, const UpdatedJob *job, Error *error) {
  UpdatedJob *copy = job ? arena_copy(&update->arena, job, sizeof *job) : NULL;
  if (job && !update->journals)
    update->journals = arena_alloc(&update->arena, 1, sizeof(Journals));
  if (job && !(copy && update->journals))
    return fail_memory(error);
  update->next = copy ? &copy->files : NULL;
  return buffer_append(&update->jobs, &copy, sizeof(UpdatedJob *), error);
}

static UpdatedJob **latest_job(const Update *update) {
  return (UpdatedJob **)(update->jobs.data + update->jobs.size) - 1;
}

static bool may_read_and_write(const Storage *storage, const char *path) {
  return storage_on_disk(storage, path, ACCESS_READ) &&
         storage_on_disk(storage, path, ACCESS_WRITE);
}

// A library's host may have the file in memory, or may not allow its journal.
static bool can_be_recorded(const Storage *storage, JobFile file) {
  char journal[LONGEST_PATH];
  if (path_is_stdout(file.path) || storage_is_in_memory(storage, file.path))
    return false;
  if (!file.is_output)
    return storage_on_disk(storage, file.path, ACCESS_READ);
  return may_read_and_write(storage, file.path) && path_beside(journal, file.path, JOURNAL_NAME) &&
         may_read_and_write(storage, journal);
}

bool update_add_file(Update *update, JobFile file, Error *error) {
  if (!update->next)
    return true;
  (*latest_job(update))->must_run |= file.is_pending;
  if (!can_be_recorded(update->storage, file)) {
    *latest_job(update) = NULL;
    update->next = NULL;
    return true;
  }
  file.path = arena_string(&update->arena, file.path);
  *update->next = file.path ? arena_copy(&update->arena, &file, sizeof file) : NULL;
  if (!*update->next)
    return fail_memory(error);
  update->next = &(*update->next)->next;
  return true;
}

// Hashes the contents between two looks at the stamps, so that both describe the same files.
static Digest digest_contents(const UpdatedJob *job, Digest stamps) {
  Digest contents = digest_files(job, hash_content);
  contents.is_whole &= digest_files(job, hash_stamp).all == stamps.all;
  return contents;
}

bool update_end_job(Update *update, bool may_write, Error *error) {
  if (!update->next)
    return true;
  UpdatedJob *job = *latest_job(update);
  const char *output = first_output(job);
  const Digest stamps = digest_files(job, hash_stamp);
  const JournalEntry *entry = NULL;
  job->inputs = stamps.settled_inputs;
  if (output && stamps.is_whole && !job->must_run &&
      !journal_find(update->journals, output, may_write, &entry, error))
    return false;
  job->is_current = entry && entry->stamps == stamps.all;
  if (entry && !job->is_current) {
    const Digest contents = digest_contents(job, stamps);
    job->is_current = contents.is_whole && entry->contents == contents.all;
    if (job->is_current && may_write) // This only saves time later.
      (void)journal_append(output, stamps.all, contents.all, &(Error){0});
  }
  update->current_jobs += job->is_current;
  return true;
}

// ---- Running ----

const UpdatedJob *update_job(const Update *update, int32_t number) {
  const bool exists = number > 0 && (size_t)number <= update->jobs.size / sizeof(UpdatedJob *);
  return exists ? ((UpdatedJob **)update->jobs.data)[number - 1] : NULL;
}

// An input may decide how many files a job writes.
static bool wrote_its_outputs(const UpdatedJob *job, const Run *run) {
  uint64_t difference = 0;
  for (const JobFile *file = job->files; file; file = file->next)
    difference += file->is_output ? hash_text(0, file->path) : 0;
  for (const RunFile *file = run->files; file; file = file->next)
    difference -= hash_text(0, (const char *)file->path.data);
  return difference == 0;
}

// The check plans only the first seed, and a shader that is named by {seed} has includes of its
// own.
static bool knows_its_inputs(const UpdatedJob *job, const Reading *readings) {
  for (const Reading *reading = readings; reading; reading = reading->next) {
    const JobFile *file = job->files;
    while (file && (file->is_output || strcmp(file->path, reading->path) != 0))
      file = file->next;
    if (!file)
      return false;
  }
  return true;
}

bool update_record(const Update *update, int32_t number, const Run *run, const Reading *readings,
                   Error *error) {
  const UpdatedJob *job = update_job(update, number);
  if (!job || !first_output(job) || !wrote_its_outputs(job, run) ||
      !knows_its_inputs(job, readings))
    return true;
  const Digest stamps = digest_files(job, hash_stamp);
  if (!stamps.is_whole || stamps.settled_inputs != job->inputs)
    return true;
  const Digest contents = digest_contents(job, stamps);
  return !contents.is_whole || journal_append(first_output(job), stamps.all, contents.all, error);
}

void update_free(Update *update) {
  if (update->journals)
    journals_free(update->journals);
  buffer_free(&update->jobs);
  arena_free(&update->arena);
}
