#include "lang/words.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/option.h"

// The single-byte entries are the same characters in Windows-1252.
const char *typographic_fault(const char *word) {
  static const char *const quotes[] = {"\u201C", "\u201D", "\u201E", "\u2018", "\u2019",
                                       "\u201A", "\u00AB", "\u00BB", "\x91",   "\x92",
                                       "\x93",   "\x94",   NULL};
  static const char *const dashes[] = {"\u2010", "\u2011", "\u2012", "\u2013", "\u2014",
                                       "\u2015", "\u2212", "\x96",   "\x97",   NULL};
  const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : word;
  if (starts_with_any(word, quotes) || starts_with_any(value, quotes))
    return "it has smart quotes; write plain ones, \" or '";
  if (starts_with_any(word + (*word == '-'), dashes) || starts_with_any(value, dashes))
    return "it has a typographic dash; write plain hyphens, as in --size or -0.5";
  return NULL;
}

bool blame_origin(const Word *word, Error *error) {
  if (word->keys)
    error_prefix(error, "with %s", word->keys);
  if (word->recipe)
    error_prefix(error, "%s:%d", word->recipe, word->line);
  if (!word->caller)
    return false;
  error_prefix(error, "--call %s", word->caller->text);
  return blame_origin(word->caller, error);
}

static bool at_line_end(const Scanner *scanner, const char *at) {
  return at == scanner->end || *at == '\n';
}

// Whether a line continuation is next. A shell's backslash may follow a word directly, but cmd's ^
// and PowerShell's ` count only when they stand `alone`.
static bool at_continuation(const Scanner *scanner, bool alone) {
  const char mark = *scanner->next;
  if (mark != '\\' && !(alone && (mark == '^' || mark == '`')))
    return false;
  const char *after = skip_spaces(scanner->next + 1);
  return at_line_end(scanner, after) || (alone && *after == '#' && after > scanner->next + 1);
}

// A backslash escapes only a space, a # or a quote, so that Windows paths survive.
static bool is_escape(const char *text, char quote) {
  return text[0] == '\\' && text[1] && quote != '\'' && strchr(quote ? "\"" : " #\"'", text[1]);
}

static bool check_encoding(const char *text, Error *error) {
  while (utf8_length(text))
    text += utf8_length(text);
  return *text ? refuse(error, "a word is not UTF-8; save the file as UTF-8") : true;
}

static bool refuse_zero_byte(Error *error) {
  return refuse(error, "there is a zero byte; this is not text in UTF-8 or UTF-16");
}

bool find_equation(const char *text, Equation *equation) {
  const char *name = skip_spaces(text), *limit = name + name_length(name), *end = name;
  while (end < limit && !space_length(end))
    end++;
  const char *equals = skip_spaces(end);
  if (end == name || equals[0] != '=' || equals[1] == '=')
    return false;
  *equation = (Equation){name, end, equals, skip_spaces(equals + 1)};
  return true;
}

static bool is_quote(char character) {
  return character == '"' || character == '\'';
}

// Whether the next word is a key, an option, a comment or a continuation, or the line has no more.
static bool ends_values(const Scanner *scanner, const char *at) {
  return at_line_end(scanner, at) || *at == '#' || word_is_option(at) ||
         find_equation(at + is_quote(*at), &(Equation){0}) ||
         at_continuation(&(Scanner){.next = at, .end = scanner->end}, true);
}

// Whether the word at `at`, after "NAME= ", is that key's value. Otherwise the value is empty.
// `is_default` is for "--param NAME= WORD", where the word may also be the help.
static bool is_value(const Scanner *scanner, const char *at, bool is_default) {
  const char *end = at;
  while (!at_line_end(scanner, end) && !space_length(end))
    end++;
  const char *after = skip_spaces(end);
  if (*at == '#') // A colour, unless words of a comment follow.
    return read_colour(&at, (float[3]){0}) && at == end &&
           (is_quote(*after) || ends_values(scanner, after));
  if (ends_values(scanner, at))
    return false;
  return !is_default || (name_length(at) ? is_quote(*after) : !is_quote(*at));
}

// Whether the spaces that come next are stray ones, on either side of the = of a key. `start` is
// the beginning of the word.
static bool is_within_key(const Scanner *scanner, const char *start, bool follows_param) {
  Equation key;
  if (!find_equation(start, &key))
    return false;
  return scanner->next == key.name_end ||
         (scanner->next == key.equals + 1 &&
          is_value(scanner, key.value, follows_param && key.equals == key.name_end));
}

static bool scan_word(Scanner *scanner, bool follows_param, Buffer *word, Error *error) {
  const char *start = scanner->next;
  const bool quoted = is_quote(*scanner->next);
  char quote = 0;
  word->size = 0;
  bool good = buffer_append(word, NULL, 0, error);
  for (; good && !at_line_end(scanner, scanner->next); scanner->next++) {
    const char next = *scanner->next;
    if (!quote && space_length(scanner->next) && is_within_key(scanner, start, follows_param)) {
      scanner->next = skip_spaces(scanner->next) - 1;
      continue;
    }
    if (!quote && (space_length(scanner->next) || at_continuation(scanner, false)))
      break;
    if (quote && at_continuation(scanner, false) && strchr(scanner->next, '\n')) {
      // A quoted word continues after the next line's indentation.
      scanner->next = skip_spaces(strchr(scanner->next, '\n') + 1) - 1;
      scanner->line++;
      continue;
    }
    if (!next)
      return refuse_zero_byte(error);
    if (quote ? next == quote : is_quote(next)) {
      quote = (char)(quote ? 0 : next);
    } else {
      scanner->next += is_escape(scanner->next, quote);
      good = buffer_append(word, scanner->next, 1, error);
    }
  }
  if (!good)
    return false;
  const char *text = (const char *)word->data, *fault = quoted ? NULL : typographic_fault(text);
  if (fault)
    return refuse(error, "%s: %s", text, fault);
  if (!quoted && strncmp(text, "~/", 2) == 0)
    return refuse(error, "%s: no shell expands ~ here; write the whole path", text);
  if (quote)
    return refuse(error, "the quote %c is not closed on this line", quote);
  return check_encoding(text, error);
}

// Whether the word is the prompt or the program's name, as in a command pasted from a terminal.
static bool is_program_name(const char *word) {
  const char *name = word + strlen(word);
  while (name > word && name[-1] != '/' && name[-1] != '\\')
    name--;
  return !strcmp(name, "gpunoise") || !strcmp(name, "gpunoise.exe") || !strcmp(word, "$");
}

static bool add_word(Word word, size_t length, Arena *arena, Buffer *words, Error *error) {
  if (word_count(words) >= MAX_WORDS)
    return refuse(error, "a command has at most %d words", MAX_WORDS);
  word.text = arena_text(arena, word.text, length);
  return word.text ? buffer_append(words, &word, sizeof word, error) : fail_memory(error);
}

static bool read_word(Scanner *scanner, Arena *arena, Buffer *text, Buffer *words, Error *error) {
  const int line = scanner->line, count = word_count(words);
  const bool follows_param =
      count > 0 && strcmp(((const Word *)words->data)[count - 1].text, "--param") == 0;
  if (!scan_word(scanner, follows_param, text, error))
    return false;
  if (count == 0 && is_program_name((const char *)text->data))
    return true;
  return add_word((Word){(const char *)text->data, .line = line}, text->size, arena, words, error);
}

static void go_to_next_line(Scanner *scanner) {
  while (!at_line_end(scanner, scanner->next))
    scanner->next++;
  scanner->next += scanner->next < scanner->end;
  scanner->line++;
}

bool scan_line(Scanner *scanner, Arena *arena, Buffer *words, Error *error) {
  Buffer text = {0};
  bool good = true, more = true;
  while (good && more) {
    scanner->next = skip_spaces(scanner->next);
    more = at_continuation(scanner, true);
    if (more || at_line_end(scanner, scanner->next) || *scanner->next == '#') {
      go_to_next_line(scanner);
    } else {
      more = good = read_word(scanner, arena, &text, words, error);
    }
  }
  buffer_free(&text);
  if (!good)
    return blame(error, "%s:%d", scanner->name, scanner->line);
  return true;
}

static bool at_formula_end(const Scanner *scanner) {
  const char *at = scanner->next;
  return at_line_end(scanner, at) ||
         (*at == '#' && (at[1] == '#' || space_length(at + 1) || at_line_end(scanner, at + 1)));
}

// Each run of spaces, and each break between lines, becomes one space.
static bool join_formula(Scanner *scanner, Buffer *text, Error *error) {
  bool good = buffer_append(text, NULL, 0, error), is_apart = false;
  while (good && !at_formula_end(scanner)) {
    if (at_continuation(scanner, true)) {
      go_to_next_line(scanner);
      is_apart = true;
    } else if (space_length(scanner->next)) {
      scanner->next = skip_spaces(scanner->next);
      is_apart = true;
    } else {
      good = (*scanner->next || refuse_zero_byte(error)) &&
             buffer_append(text, " ", is_apart && text->size > 0, error) &&
             buffer_append(text, scanner->next++, 1, error);
      is_apart = false;
    }
  }
  return good;
}

static bool add_formula(const Buffer *text, int line, Arena *arena, Buffer *words, Error *error) {
  const char *formula = (const char *)text->data, *fault = typographic_fault(formula);
  if (text->size == 0)
    return refuse(error, "the = needs a formula or steps after it; a \\ continues a line");
  if (fault)
    return refuse(error, "%s: %s", formula, fault);
  // Quotes are not needed, but a formula may have been moved here from a --math.
  const size_t quotes =
      text->size > 2 && is_quote(formula[0]) && formula[text->size - 1] == formula[0];
  return check_encoding(formula, error) && add_word((Word){formula + quotes, .line = line},
                                                    text->size - 2 * quotes, arena, words, error);
}

bool scan_formula(Scanner *scanner, Arena *arena, Buffer *words, Error *error) {
  const int line = scanner->line;
  Buffer text = {0};
  const bool good =
      join_formula(scanner, &text, error) && add_formula(&text, line, arena, words, error);
  buffer_free(&text);
  go_to_next_line(scanner);
  return good ? true : blame(error, "%s:%d", scanner->name, line);
}
