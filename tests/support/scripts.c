// Finds the scripts and samples that lie beside a test.
#include "support.h"

// The compiler's __FILE__ may be relative, or name a checkout that has since moved, so only its end
// is used. Returns "CHECKOUT/tests/FAMILY/GROUP_test".
static const char *without_extension(const char *test_file) {
  const char *family = strrchr(test_file, '/');
  while (family > test_file && family[-1] != '/')
    family--;
  return text("%s/tests/%.*s", source_folder(), (int)(strlen(family) - strlen(".c")), family);
}

const char *call_python(const char *test_file, const char *call) {
  return succeed("\"${PYTHON:-/usr/bin/python3}\" -B '%s/tests/support/call.py' '%s.py' %s",
                 source_folder(), without_extension(test_file), call);
}

const char *script_call(const char *test_file, const char *call) {
  return text("source '%s/tests/support/script.sh'; source '%s.sh'; %s", source_folder(),
              without_extension(test_file), call);
}

const char *read_sample(const char *test_file, const char *name) {
  const char *path = without_extension(test_file);
  const int folder_length = (int)(strrchr(path, '/') - path);
  return (const char *)read_file(text("%.*s/samples/%s", folder_length, path, name)).data;
}
