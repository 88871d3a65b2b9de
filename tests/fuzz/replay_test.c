// Every seed, and every input with which fuzzing once found a fault, through its target again.
#include "fuzz/targets.h"
#include "os/file.h"
#include "os/path.h"
#include "support/testing.h"

// Returns how many files there were.
static size_t replay_folder(const char *kind, const fuzz_target *target)
{
    char *folder = nf_string_printf(NF_PROJECT "/tests/fuzz/%s/%s", kind, target->name);
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        nf_text bytes = {0};
        print_message("%s\n", path); // A failed invariant aborts, so the last name is the culprit.
        assert_true(nf_file_read(path, 1, &bytes, NULL));
        fuzz_run(target, bytes.items, bytes.count);
        free(bytes.items);
        free(path);
    }
    const size_t count = names.count;
    nf_strings_free(&names);
    free(folder);
    return count;
}

TEST(every_target_has_seeds_and_survives_them)
{
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        assert_true(replay_folder("seeds", target) > 0);
    }
}

TEST(past_findings_stay_fixed)
{
    size_t count = 0;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        count += replay_folder("findings", target);
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_target_has_seeds_and_survives_them),
        cmocka_unit_test(past_findings_stay_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
