# shellcheck shell=bash
# The scripts of dds_ktx2_test.c.

pipes_depfiles_and_reports_work_as_for_other_formats() {
  for format in dds ktx2; do
    gpunoise -s 100x60 -o - format=$format | cat >piped
    gpunoise -s 100x60 -o a.$format --depfile d --json >report
    cmp piped a.$format
    test "$(grep -c "width.:100,.height.:60,.*levels.:7,.srgb.:false,.bytes.:$(wc -c <piped)," report)" = 1
    test "$(head -1 d)" = "a.$format:"
  done
}
