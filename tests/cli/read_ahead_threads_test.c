// Inputs that are decoded ahead of their jobs. One thread decodes nothing ahead, so it is the
// reference.
#include "support.h"

QUICK_TEST(a_damaged_file_among_many_fails_only_its_own_job) {
  run_case_script();
}

TEST(a_job_reads_what_the_jobs_before_it_left) {
  run_case_script();
}

TEST(inputs_of_one_job_are_read_with_their_own_keys) {
  run_case_script();
}
