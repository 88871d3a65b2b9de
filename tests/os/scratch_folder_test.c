#include "support/sandbox.h"

#include "os/file.h"
#include "os/path.h"
#include "os/scratch_folder.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *temporary_files(void)
{
    return run("ls", "-A", "tmp").out;
}

static void use_own_temporary_folder(void)
{
    assert_true(nf_folder_create("tmp", NULL));
    setenv("TMPDIR", keep(nf_path_resolve("tmp")), 1);
}

static void be_killed_with_a_folder(void)
{
    const pid_t child = fork();
    if (child == 0) {
        write_bytes(nf_path_join(nf_scratch_folder_create(NULL)->path, "song/a.ogg"), "1", 1);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
}

TEST(a_killed_process_s_folder_is_deleted_and_one_in_use_is_kept)
{
    use_own_temporary_folder();
    nf_scratch_folder *in_use = nf_scratch_folder_create(NULL);
    const char *before = temporary_files();
    be_killed_with_a_folder();
    assert_string_not_equal(temporary_files(), before);
    nf_scratch_folder_delete(nf_scratch_folder_create(NULL));
    assert_string_equal(temporary_files(), before);
    assert_true(exists(in_use->path));
    nf_scratch_folder_delete(in_use);
    assert_string_equal(temporary_files(), "");
    unsetenv("TMPDIR");
}

TEST(folders_of_a_like_name_are_left_alone)
{
    use_own_temporary_folder();
    write_bytes("tmp/notefall-Ab12Cd/song/a.osu", "1", 1); // As a running 1.0.0 has it.
    write_bytes("mine/notefall-scratch/a", "1", 1);
    assert_int_equal(symlink("../mine", "tmp/notefall-linked"), 0);
    nf_scratch_folders_delete_abandoned();
    unsetenv("TMPDIR");
    assert_true(exists("tmp/notefall-Ab12Cd/song/a.osu"));
    assert_true(exists("tmp/notefall-linked/notefall-scratch/a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_killed_process_s_folder_is_deleted_and_one_in_use_is_kept),
        sandboxed(folders_of_a_like_name_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
