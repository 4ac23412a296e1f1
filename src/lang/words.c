#include "lang/words.h"

#include <string.h>

#include "base/utf8.h"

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
  return false;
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

static bool scan_word(Scanner *scanner, Buffer *word, Error *error) {
  const bool quoted = *scanner->next == '"' || *scanner->next == '\'';
  char quote = 0;
  word->size = 0;
  bool good = buffer_append(word, NULL, 0, error);
  for (; good && !at_line_end(scanner, scanner->next); scanner->next++) {
    const char next = *scanner->next;
    if (!quote && (space_length(scanner->next) || at_continuation(scanner, false)))
      break;
    if (quote && at_continuation(scanner, false) && strchr(scanner->next, '\n')) {
      // A quoted word continues after the next line's indentation.
      scanner->next = skip_spaces(strchr(scanner->next, '\n') + 1) - 1;
      scanner->line++;
      continue;
    }
    if (!next)
      return refuse(error, "there is a zero byte; this is not text in UTF-8 or UTF-16");
    if (quote ? next == quote : next == '"' || next == '\'') {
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
  while (utf8_length(text))
    text += utf8_length(text);
  if (*text)
    return refuse(error, "a word is not UTF-8; save the file as UTF-8");
  return true;
}

// Whether the word is the prompt or the program's name, as in a command pasted from a terminal.
static bool is_program_name(const char *word) {
  const char *name = word + strlen(word);
  while (name > word && name[-1] != '/' && name[-1] != '\\')
    name--;
  return !strcmp(name, "gpunoise") || !strcmp(name, "gpunoise.exe") || !strcmp(word, "$");
}

static bool add_word(Scanner *scanner, Arena *arena, Buffer *text, Buffer *words, Error *error) {
  if (word_count(words) >= MAX_WORDS)
    return refuse(error, "a command has at most %d words", MAX_WORDS);
  const int line = scanner->line;
  if (!scan_word(scanner, text, error))
    return false;
  if (words->size == 0 && is_program_name((const char *)text->data))
    return true;
  const Word word = {.text = arena_text(arena, (const char *)text->data, text->size), .line = line};
  if (!word.text)
    return fail_memory(error);
  return buffer_append(words, &word, sizeof word, error);
}

bool scan_line(Scanner *scanner, Arena *arena, Buffer *words, Error *error) {
  Buffer text = {0};
  bool good = true, more = true;
  while (good && more) {
    scanner->next = skip_spaces(scanner->next);
    more = at_continuation(scanner, true);
    if (more || at_line_end(scanner, scanner->next) || *scanner->next == '#') {
      while (!at_line_end(scanner, scanner->next))
        scanner->next++;
      scanner->next += scanner->next < scanner->end;
      scanner->line++;
    } else {
      more = good = add_word(scanner, arena, &text, words, error);
    }
  }
  buffer_free(&text);
  if (!good)
    return blame(error, "%s:%d", scanner->name, scanner->line);
  return true;
}

bool scan_text(const char *name, const Buffer *text, Arena *arena, Buffer *words, Error *error) {
  for (Scanner scanner = scan(name, text); scanner.next < scanner.end;)
    if (!scan_line(&scanner, arena, words, error))
      return false;
  return true;
}
