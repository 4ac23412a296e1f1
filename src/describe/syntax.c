// Generates the colouring of recipes, as a TextMate grammar and as a syntax file for Vim. Both come
// from one list of rules.
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "describe/describe.h"
#include "lang/settings.h"
#include "steps/steps.h"
#include "steps/tone/formula/functions.h"

// This runs within the build, which must not go on with half a file.
static void require(const Text *text) {
  if (text->failed)
    abort();
}

// ---- The words ----

// Adds an alternative to a pattern, unless it has that one.
static void add_word(Text *words, const char *prefix, const char *word) {
  Line item = {0};
  line_add(&item, "%s%s", prefix, word);
  const size_t length = strlen(item.text);
  for (const char *at = text_string(words); *at; at += strspn(at, "|")) {
    if (strcspn(at, "|") == length && strncmp(at, item.text, length) == 0)
      return;
    at += strcspn(at, "|");
  }
  text_add(words, "%s%s", words->buffer.size > 0 ? "|" : "", item.text);
}

static void add_option(Text *words, const char *name, char letter) {
  add_word(words, "--", name);
  if (letter)
    add_word(words, "-", (const char[]){letter, 0});
}

static void list_steps(Text *words) {
  for (const Step *const *step = steps; *step; step++)
    add_option(words, (*step)->name, (*step)->letter);
}

static void list_settings(Text *words) {
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    add_option(words, setting->param.name, setting->letter);
}

static void list_functions(Text *words) {
  for (const Function *function = formula_functions; function->name; function++)
    add_word(words, "", function->name);
}

// ---- The rules ----

// The patterns use only what Oniguruma and Vim's "very magic" syntax share. Each has its own way to
// look behind and ahead, so those parts stand apart.
typedef struct {
  const char *scope, *group; // Its names in TextMate and in Vim.
  const char *after;         // A class that must not precede the match; may be NULL.
  const char *pattern;       // NULL if `list` gives it.
  const char *before;        // What must follow the match; may be NULL.
  void (*list)(Text *words);
} Rule;

#define IN_NAME "[A-Za-z0-9_.]"
#define NAME "[A-Za-z][-A-Za-z0-9_.]*"
#define WORD_END "[ \\t=]|$"

// Where two rules match at one place, the earlier wins.
static const Rule rules[] = {
    {"constant.other.color", "Constant", NULL, "#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})",
     "[^A-Za-z0-9]|$"},
    {"comment.line.number-sign", "Comment", "[^ \\t]", "#.*"},
    {"string.quoted.double", "String", NULL, "\"[^\"{]*\""},
    {"variable.parameter", "PreProc", NULL, "[{][^{}]+[}]"},
    {"keyword.control", "Statement", "[^ \\t=]", NULL, WORD_END, list_steps},
    {"storage.type", "Type", "[^ \\t]", NULL, WORD_END, list_settings},
    {"invalid.illegal", "Error", "[^ \\t=]", "--[a-z][-a-z]+"},
    {"entity.name.function", "Identifier", NULL, "^[ \\t]*" NAME, "[ \\t]+[=][^=]"},
    {"entity.other.attribute-name", "Label", "[^ \\t]", NAME, "[=][^=]"},
    {"support.function", "Function", IN_NAME, NULL, "[ \\t]*[(]", list_functions},
    {"variable.language", "Special", IN_NAME, "size[.][xyz]|pi|[vxyz]", "[^A-Za-z0-9_]|$"},
    {"constant.numeric", "Number", IN_NAME, "[.]?[0-9][0-9.x]*[%]?"},
    {"constant.character.escape", "SpecialChar", NULL, "[\\\\]", "[ \\t]*$"},
};

// The three wrappers are for `after`, the pattern and `before`. Each has an X in their place.
static Text write_pattern(const Rule *rule, const char *const wrappers[3]) {
  Text words = {0}, pattern = {0};
  if (rule->list)
    rule->list(&words);
  const char *const parts[] = {rule->after, rule->list ? text_string(&words) : rule->pattern,
                               rule->before};
  for (int i = 0; i < COUNT(parts); i++) {
    const size_t opening = strcspn(wrappers[i], "X");
    if (parts[i])
      text_add(&pattern, "%.*s%s%s", (int)opening, wrappers[i], parts[i],
               wrappers[i] + opening + 1);
  }
  require(&words);
  require(&pattern);
  buffer_free(&words.buffer);
  return pattern;
}

void write_textmate_grammar(FILE *to) {
  static const char *const wrappers[] = {"(?<!X)", "(?:X)", "(?=X)"};
  Text lines = {0};
  cJSON *grammar = json_new_object();
  json_add_text(grammar, "name", "gpunoise recipe");
  json_add_text(grammar, "scopeName", "source.gpunoise");
  json_append(cJSON_AddArrayToObject(grammar, "fileTypes"), json_text("recipe"));
  cJSON *patterns = cJSON_AddArrayToObject(grammar, "patterns");
  for (const Rule *rule = rules; rule < rules + COUNT(rules); rule++) {
    Text pattern = write_pattern(rule, wrappers);
    Line scope = {0};
    line_add(&scope, "%s.gpunoise", rule->scope);
    cJSON *entry = cJSON_CreateObject();
    json_add_text(entry, "name", scope.text);
    json_add_text(entry, "match", text_string(&pattern));
    json_append(patterns, entry);
    buffer_free(&pattern.buffer);
  }
  json_add_line(&lines, grammar);
  require(&lines);
  fputs(text_string(&lines), to);
  buffer_free(&lines.buffer);
}

// In Vim the later of two rules wins.
void write_vim_rules(FILE *to) {
  static const char *const wrappers[] = {"%(X)@1<!", "%(X)", "%(X)@="};
  for (int i = COUNT(rules) - 1; i >= 0; i--) {
    Text pattern = write_pattern(&rules[i], wrappers);
    const char *group = rules[i].group;
    fprintf(to, "syntax match gpunoise%s /\\v\\C%s/\nhighlight default link gpunoise%s %s\n", group,
            text_string(&pattern), group, group);
    buffer_free(&pattern.buffer);
  }
}
