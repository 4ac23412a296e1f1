// Enough of a GLSL tokeniser to find a shader's dialect and uniforms without an OpenGL context.
#include <ctype.h>
#include <string.h>

#include "base/rect.h"
#include "base/text.h"
#include "steps/shader/code.h"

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

bool code_mentions(const Code *code, const char *word) {
  const char *text = (const char *)code->text.data;
  for (Token token; (token = next_token(&text)).length;)
    if (token_is(token, word))
      return true;
  return false;
}

// A name at the end of a line counts too, since it may be the body of a macro that is called.
bool code_calls(const Code *code, const char *word) {
  const char *text = (const char *)code->text.data;
  for (Token token; (token = next_token(&text)).length;)
    if (token_is(token, word) && strchr("(\n", text[strspn(text, " \t")]))
      return true;
  return false;
}

bool code_tests(const Code *code, const char *word) {
  const char *text = (const char *)code->text.data, *test_end = text;
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token) {
    if (token_is(before, "#") && (strncmp(token.start, "if", 2) == 0 || token_is(token, "elif")))
      test_end = text + strcspn(text, "\n");
    if (token.start < test_end && token_is(token, word))
      return true;
  }
  return false;
}

bool code_defines_by_itself(const Code *code, const char *word) {
  const char *text = (const char *)code->text.data, *macro_end = text;
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token) {
    if (!token_is(token, word))
      continue;
    if (token.start < macro_end)
      return true;
    if (!token_is(before, "define"))
      continue;
    for (macro_end = strchr(text, '\n'); macro_end[-1] == '\\' && macro_end[1];)
      macro_end = strchr(macro_end + 1, '\n');
  }
  return false;
}

static bool is_type(Token token) {
  static const char *const starts[] = {"void", "float", "double", "int", "uint",  "bool",
                                       "vec",  "ivec",  "uvec",   "mat", "define"};
  for (int i = 0; i < COUNT(starts); i++) {
    const size_t length = strlen(starts[i]);
    if (strncmp(token.start, starts[i], length) == 0 &&
        (token.length == length || isdigit((unsigned char)token.start[length])))
      return true;
  }
  return false;
}

bool code_declares(const Code *code, const char *word) {
  const char *text = (const char *)code->text.data;
  int depth = 0;
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token) {
    if (token_is(token, word) && depth <= 0 && is_type(before))
      return true;
    // Both branches of an #if may open a brace, so a closing brace in the first column resets the
    // depth.
    const bool outermost = *token.start == '}' && token.start > (const char *)code->text.data &&
                           token.start[-1] == '\n';
    depth = outermost ? 0
                      : depth + (strchr("({", *token.start) != NULL) -
                            (strchr(")}", *token.start) != NULL);
  }
  return false;
}

// Skips a name's array size and initialiser. Returns true if another name follows.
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
