// Asks gpunoise itself which steps and commands run without OpenGL.
#include "support.h"

#undef fail
#include "steps/steps.h"

bool needs_opengl(const char *words) {
  // The files go beside the case's folder, whose contents the case may check.
  succeed("[ -d ../planning ] || { mkdir ../planning; cd ../planning; ln -s '%s/examples' .; "
          "gpunoise --size 32 -o height.png; cp examples/../tests/pinned/sign.ttf .; }",
          source_folder());
  const Outcome outcome = shell("cd ../planning && gpunoise --explain --backend cpu %s", words);
  expect(outcome.status == 0 || strstr(outcome.err, "it needs OpenGL"), "%s cannot be planned: %s",
         words, outcome.err);
  return outcome.status != 0;
}

bool is_exact(const Step *step) {
#define NOT_ASKED(name, family) UNKNOWN,
  static enum { UNKNOWN, EXACT, INEXACT } answers[] = {EACH_STEP(NOT_ASKED)};
  int index = 0;
  while (steps[index] != step)
    index++;
  if (answers[index] == UNKNOWN)
    answers[index] = needs_opengl(step->example) ? INEXACT : EXACT;
  return answers[index] == EXACT;
}
