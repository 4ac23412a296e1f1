// Writes the reference of every setting, step, key and format, in roff or Markdown.
#include <string.h>

#include "cli/help.h"
#include "describe/describe.h"
#include "steps/steps.h"

// One kind of element in a page: the markup around its text, and how the text is escaped.
typedef struct {
  const char *before, *after;
  void (*escape)(FILE *to, const char *text);
} Element;

typedef struct {
  Element section, group, step, usage, paragraph, term, meaning, example;
  const char *list; // Starts a list of terms and meanings.
} Markup;

static void escape_roff(FILE *to, const char *text) {
  if (*text == '.')
    fputs("\\&", to);
  for (; *text; text++) {
    const char *name = *text == '-'    ? "\\-"
                       : *text == '\\' ? "\\e"
                       : *text == '\'' ? "\\(aq"
                       : *text == '"'  ? "\\(dq"
                       : *text == '^'  ? "\\(ha"
                       : *text == '~'  ? "\\(ti"
                                       : NULL;
    if (name)
      fputs(name, to);
    else
      fputc(*text, to);
  }
}

static void put_backslashed(FILE *to, const char *text, const char *special) {
  for (; *text; text++)
    fprintf(to, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void escape_markdown(FILE *to, const char *text) {
  put_backslashed(to, text, "\\`*_[<|~$");
}

// A vertical bar ends a table cell, even between backticks.
static void escape_code_cell(FILE *to, const char *text) {
  put_backslashed(to, text, "|");
}

static void escape_nothing(FILE *to, const char *text) {
  fputs(text, to);
}

static const Markup roff = {
    .section = {".SH ", "\n", escape_roff},
    .group = {".SS ", "\n", escape_roff},
    .usage = {".SS ", "\n", escape_roff},
    .paragraph = {".PP\n", "\n", escape_roff},
    .term = {".TP\n.B ", "\n", escape_roff},
    .meaning = {"", "\n", escape_roff},
    .example = {".PP\nExample: \\fBgpunoise ", "\\fR\n", escape_roff},
    .list = "",
};

static const Markup markdown = {
    .section = {"\n## ", "\n", escape_markdown},
    .group = {"\n### ", "\n", escape_markdown},
    .step = {"\n### ", "\n", escape_markdown},
    .usage = {"\n`", "`\n", escape_nothing},
    .paragraph = {"\n", "\n", escape_markdown},
    .term = {"| `", "` ", escape_code_cell},
    .meaning = {"| ", " |\n", escape_markdown},
    .example = {"\n```sh\ngpunoise ", "\n```\n", escape_nothing},
    .list = "\n| Name | Meaning |\n|---|---|\n",
};

// Writes nothing if the markup does not define the element.
static void put(FILE *to, Element element, const char *text) {
  if (!element.escape)
    return;
  fputs(element.before, to);
  element.escape(to, text);
  fputs(element.after, to);
}

static void put_entry(FILE *to, const Markup *markup, HelpEntry entry) {
  put(to, markup->term, entry.term.text);
  put(to, markup->meaning, entry.text.text);
}

static void put_settings(FILE *to, const Markup *markup) {
  put(to, markup->paragraph, "A setting may stand anywhere in a command, and the last one wins.");
  for (const Setting *setting = settings_table; setting->param.name; setting++) {
    if (setting->heading) {
      put(to, markup->group, setting->heading);
      fputs(markup->list, to);
    }
    put_entry(to, markup, setting_entry(setting, true));
  }
}

static void put_step(FILE *to, const Markup *markup, const Step *step) {
  put(to, markup->step, step->name);
  put(to, markup->usage, step_synopsis(step).text);
  Line summary = {0};
  line_add(&summary, "%s.", step->summary);
  put(to, markup->paragraph, summary.text);
  if (step->details && *step->details)
    put(to, markup->paragraph, step->details);
  if (step->main.name || step->keys)
    fputs(markup->list, to);
  if (step->main.name)
    put_entry(to, markup, main_entry(step));
  for (const Param *key = step->keys; key && key->name; key++)
    put_entry(to, markup, key_entry(key));
  put(to, markup->example, step->example);
}

static void put_formats(FILE *to, const Markup *markup) {
  put(to, markup->paragraph,
      "An output's extension gives its format. The first depth is the default.");
  fputs(markup->list, to);
  for (const Format *const *format = formats; *format; format++) {
    HelpEntry entry = {0};
    line_add(&entry.term, ".%s", (*format)->extension);
    line_add(&entry.text, "%s. Bits a sample: %s", (*format)->summary,
             format_depths(*format, ", ").text);
    put_entry(to, markup, entry);
  }
}

static void put_reference(FILE *to, const Markup *markup, const char *const titles[3]) {
  put(to, markup->section, titles[0]);
  put_settings(to, markup);
  put(to, markup->section, titles[1]);
  for (const Step *const *step = steps; *step; step++)
    put_step(to, markup, *step);
  put(to, markup->section, titles[2]);
  put_formats(to, markup);
}

// The page has no date, so that two builds of one source give the same bytes.
void write_man_title(FILE *to) {
  fputs(".TH GPUNOISE 1 \"\" \"gpunoise " VERSION "\" \"User Commands\"\n", to);
}

void write_man_reference(FILE *to) {
  put_reference(to, &roff, (const char *const[]){"SETTINGS", "STEPS", "FORMATS"});
}

void write_markdown_reference(FILE *to) {
  fputs("\n| Step | Summary |\n|---|---|\n", to);
  for (const Step *const *step = steps; *step; step++) {
    fprintf(to, "| [`--%s`](#%s) ", (*step)->name, (*step)->name);
    put(to, markdown.meaning, (*step)->summary);
  }
  put_reference(to, &markdown, (const char *const[]){"Settings", "Steps", "Formats"});
}
