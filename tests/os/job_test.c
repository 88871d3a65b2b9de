#include "support/testing.h"

#include "os/clock.h"
#include "os/job.h"

static void count_and_warn(void *context, nf_progress *progress, nf_problems *problems)
{
    *(int *)context += 1;
    progress->total = 4;
    progress->done = 1;
    nf_warn(problems, "song.ogg", "it is quiet");
}

static void run_until_cancelled(void *context, nf_progress *progress, nf_problems *problems)
{
    while (!progress->cancelled) {
        nf_sleep(100);
    }
    count_and_warn(context, progress, problems);
}

TEST(a_finished_job_hands_over_its_result_and_problems)
{
    int runs = 0;
    nf_problems problems = {0};
    nf_job *job = nf_job_start(count_and_warn, &runs, NF_JOB_LOW);
    nf_job_wait(job);
    assert_true(nf_job_is_done(job));
    assert_near(nf_progress_fraction(nf_job_progress(job)), 0.25, 0);
    assert_true(nf_job_finish(&job, &problems));
    assert_null(job);
    assert_int_equal(runs, 1);
    assert_string_equal(nf_problems_worst(&problems)->message, "it is quiet");
    assert_false(nf_job_finish(&job, &problems));
    nf_problems_clear(&problems);
}

TEST(a_cancelled_job_is_waited_for_and_reports_nothing)
{
    int runs = 0;
    nf_problems problems = {0};
    nf_job *job = nf_job_start(run_until_cancelled, &runs, NF_JOB_NORMAL);
    assert_false(nf_job_is_done(job));
    nf_job_cancel(job);
    assert_false(nf_job_finish(&job, &problems));
    assert_int_equal(runs, 1);
    assert_null(nf_problems_worst(&problems));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finished_job_hands_over_its_result_and_problems),
        cmocka_unit_test(a_cancelled_job_is_waited_for_and_reports_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
