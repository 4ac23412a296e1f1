// Enough of GLSL's words to tell a shader's dialect and its uniforms before there is a context.
#include <ctype.h>
#include <string.h>

#include "shader/code.h"

static bool is_word_part(char letter) {
  return isalnum((unsigned char)letter) || letter == '_';
}

Token next_token(const char **text) {
  while (isspace((unsigned char)**text))
    ++*text;
  Token token = {.start = *text};
  while (is_word_part(token.start[token.length]))
    token.length++;
  token.length += token.length == 0 && **text;
  *text += token.length;
  return token;
}

bool token_is(Token token, const char *word) {
  return strlen(word) == token.length && strncmp(token.start, word, token.length) == 0;
}

static bool find_word(const Code *code, const char *word, bool declared) {
  const char *text = (const char *)code->text.data;
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token)
    if (token_is(token, word) &&
        (!declared ||
         (is_word_part(*before.start) && !token_is(before, "return") && !token_is(before, "else"))))
      return true;
  return false;
}

bool code_mentions(const Code *code, const char *word) {
  return find_word(code, word, false);
}

bool code_declares(const Code *code, const char *word) {
  return find_word(code, word, true);
}

// Passes over a name's array size and initialiser; true if another name follows.
static bool skip_declarator(const char **text) {
  int depth = 0;
  for (Token token; (token = next_token(text)).length && *token.start != ';';) {
    depth += (strchr("([{", *token.start) != NULL) - (strchr(")]}", *token.start) != NULL);
    if (*token.start == ',' && depth == 0)
      return true;
  }
  return false;
}

bool next_uniform(UniformWalk *walk) {
  if (!walk->name.length || !skip_declarator(&walk->next)) {
    Token token;
    do
      token = next_token(&walk->next);
    while (token.length && !token_is(token, "uniform"));
    do
      walk->type = next_token(&walk->next);
    while (token_is(walk->type, "lowp") || token_is(walk->type, "mediump") ||
           token_is(walk->type, "highp"));
  }
  walk->name = next_token(&walk->next);
  return walk->name.length > 0;
}

bool code_has_uniform(const Code *code, const char *name) {
  for (UniformWalk walk = {.next = (const char *)code->text.data}; next_uniform(&walk);)
    if (token_is(walk.name, name))
      return true;
  return false;
}
