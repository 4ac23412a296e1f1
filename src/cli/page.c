#include "cli/page.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 100, TEXT_COLUMN = 34 };

void print_wrapped(int indent, const char *text) {
  for (int column = indent; *text;) {
    const int length = (int)strcspn(text, " ");
    if (column > indent && column + 1 + length > PAGE_WIDTH)
      column = printf("\n%*s", indent, "") - 1;
    column += printf("%s%.*s", column > indent ? " " : "", length, text);
    text += length + strspn(text + length, " ");
  }
  putchar('\n');
}

void print_entry(HelpEntry entry) {
  if (!entry.text.text[0]) {
    printf("  %s\n", entry.term.text);
    return;
  }
  if (printf("  %-*s ", TEXT_COLUMN - 3, entry.term.text) > TEXT_COLUMN)
    printf("\n%*s", TEXT_COLUMN, "");
  print_wrapped(TEXT_COLUMN, entry.text.text);
}
