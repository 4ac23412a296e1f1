#include "steps/shader/guards.h"

#include <string.h>

#include "base/hash.h"
#include "steps/shader/code.h"

typedef struct {
  uint64_t name; // A hash of the name; 0 after #undef.
  int bucket, older;
} Macro;

typedef struct {
  int macros_before;
  uint64_t guard; // The macro that its #ifndef tests; 0 for any other branch.
} Branch;

static uint64_t name_of(Token token) {
  return hash_bytes(0, token.start, token.length) | 1;
}

static int bucket_of(uint64_t name) {
  return (int)((name >> 1) % MACRO_BUCKETS);
}

int guards_count(const Guards *guards) {
  return (int)(guards->macros.size / sizeof(Macro));
}

static Macro *find_macro(const Guards *guards, uint64_t name) {
  Macro *macros = (Macro *)guards->macros.data;
  for (int number = guards->buckets[bucket_of(name)]; number > 0; number = macros[number - 1].older)
    if (macros[number - 1].name == name)
      return &macros[number - 1];
  return NULL;
}

static bool define(Guards *guards, uint64_t name, Error *error) {
  if (find_macro(guards, name))
    return true;
  const Macro macro = {name, bucket_of(name), guards->buckets[bucket_of(name)]};
  if (!buffer_append(&guards->macros, &macro, sizeof macro, error))
    return false;
  guards->buckets[macro.bucket] = guards_count(guards);
  return true;
}

// Returns the macro that must be undefined for the branch to be taken, or 0. Sets `*alone` if that
// is the whole condition.
static uint64_t read_guard(Token kind, const char *rest, bool *alone) {
  const size_t length = strcspn(rest, "\n");
  const char *end = rest + length;
  *alone = token_is(kind, "ifndef");
  if (*alone)
    return name_of(next_token(&rest));
  if (!token_is(kind, "if") || memchr(rest, '|', length) || memchr(rest, '?', length) ||
      memchr(rest, '\\', length))
    return 0;
  if (!token_is(next_token(&rest), "!") || !token_is(next_token(&rest), "defined"))
    return 0;
  Token name = next_token(&rest);
  if (token_is(name, "(")) {
    name = next_token(&rest);
    next_token(&rest);
  }
  const Token after = next_token(&rest);
  *alone = after.start >= end;
  return *alone || token_is(after, "&") ? name_of(name) : 0;
}

static bool open_branch(Guards *guards, Token kind, const char *rest, Error *error) {
  bool alone = false;
  const uint64_t guard = read_guard(kind, rest, &alone);
  if (guards->excluded_depth > 0 || (guard && find_macro(guards, guard)))
    guards->excluded_depth++;
  const Branch branch = {guards_count(guards), alone ? guard : 0};
  return buffer_append(&guards->branches, &branch, sizeof branch, error);
}

// Forgets the macros that the branch defined, since it may not have been taken. The exception is an
// include guard that defines its own macro, which ends up defined either way.
static bool close_branch(Guards *guards, bool is_last, Error *error) {
  if (guards->branches.size == 0)
    return true;
  Branch *branch = (Branch *)(guards->branches.data + guards->branches.size) - 1;
  const uint64_t guard =
      is_last && branch->guard && find_macro(guards, branch->guard) ? branch->guard : 0;
  for (; guards_count(guards) > branch->macros_before; guards->macros.size -= sizeof(Macro)) {
    const Macro *newest = (const Macro *)guards->macros.data + guards_count(guards) - 1;
    guards->buckets[newest->bucket] = newest->older;
  }
  branch->guard = 0;
  if (is_last)
    guards->branches.size -= sizeof(Branch);
  if (is_last ? guards->excluded_depth > 0 : guards->excluded_depth == 1)
    guards->excluded_depth--;
  return guard ? define(guards, guard, error) : true;
}

bool guards_follow(Guards *guards, const char *directive, bool *is_needed, Error *error) {
  *is_needed = guards->excluded_depth == 0;
  if (!directive)
    return true;
  const Token kind = next_token(&directive);
  if (token_is(kind, "if") || token_is(kind, "ifdef") || token_is(kind, "ifndef"))
    return open_branch(guards, kind, directive, error);
  if (token_is(kind, "else") || token_is(kind, "elif") || token_is(kind, "endif")) {
    *is_needed = guards->excluded_depth <= 1;
    return close_branch(guards, token_is(kind, "endif"), error);
  }
  if (*is_needed && token_is(kind, "define"))
    return define(guards, name_of(next_token(&directive)), error);
  Macro *undefined = *is_needed && token_is(kind, "undef")
                         ? find_macro(guards, name_of(next_token(&directive)))
                         : NULL;
  if (undefined)
    undefined->name = 0;
  return true;
}

void guards_free(Guards *guards) {
  buffer_free(&guards->macros);
  buffer_free(&guards->branches);
}
