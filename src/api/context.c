#include "api/context.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

void context_keep_outputs(Context *context, size_t count) {
  storage_keep_outputs(&context->storage, count);
  context->outputs.size = count * sizeof(gpunoise_output);
}

bool context_tell(const Context *context, gpunoise_message kind, const char *text) {
  if (!context->options.message)
    return true;
  if (!has_controls(text)) {
    context->options.message(context->options.user, kind, text);
    return true;
  }
  const size_t size = ESCAPE_BYTES * strlen(text) + 1;
  char *escaped = malloc(size);
  if (!escaped)
    return false;
  escape_controls(text, escaped, size);
  context->options.message(context->options.user, kind, escaped);
  free(escaped);
  return true;
}

void context_tell_notices(const Context *context, const Settings *settings, const Notice *notices) {
  for (const Notice *notice = notices; notice; notice = notice->next)
    if (notice->kind == NOTICE_WARNING ? !settings->quiet : is_verbose(settings))
      context_tell(context, notice->kind == NOTICE_WARNING ? GPUNOISE_WARNING : GPUNOISE_DETAIL,
                   notice->text);
}

bool context_report(const Context *context, Text *lines, Error *error) {
  const bool sent = !lines->failed && context_tell(context, GPUNOISE_REPORT, text_string(lines));
  buffer_free(&lines->buffer);
  return sent ? true : fail_memory(error);
}

bool context_progress(Context *context, double fraction) {
  const gpunoise_options *options = &context->options;
  if (!context->cancelled && options->progress &&
      options->progress(options->user, fmin(fraction, 1)))
    context->cancelled = true;
  return !context->cancelled;
}
