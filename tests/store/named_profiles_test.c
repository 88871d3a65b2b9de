#include "support/sandbox.h"

#include "store/profile/named_profiles.h"

TEST(any_name_makes_one_folder_inside_profiles_or_is_refused)
{
    static const struct {
        const char *typed, *name, *refusal;
    } cases[] = {{"  Ann ", "Ann", NULL},
                 {"ANN", NULL, "a profile called Ann already"},
                 {"../../up", "_.._up", NULL},
                 {"C:\\x?", "C__x_", NULL},
                 {"CON", "CON", NULL},
                 {"夜に駆ける.", "夜に駆ける", NULL},
                 {"", NULL, "more than dots and spaces"},
                 {" .. ", NULL, "more than dots and spaces"},
                 {"12345678901234567890123456789012", NULL, "31 bytes"}};
    size_t made = 0;
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_problems problems = {0};
        nf_strings names = {0};
        char *name = nf_named_profile_create("home", cases[i].typed, &problems);
        if (cases[i].name) {
            assert_string_equal(name, cases[i].name);
            assert_true(exists(keep(nf_named_profile_folder("home", keep(name)))));
            made++;
        } else {
            assert_null(name);
            assert_contains(keep(take_problems(&problems).items), cases[i].refusal);
        }
        nf_named_profiles_list("home", &names);
        assert_int_equal(names.count, made);
        nf_strings_free(&names);
    }
}

TEST(one_profile_too_many_is_refused)
{
    for (int i = 0; i <= NF_MAX_PROFILES; i++) {
        char *name = nf_named_profile_create("home", keep(nf_string_printf("%d", i)), NULL);
        assert_int_equal(name != NULL, i < NF_MAX_PROFILES);
        free(name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(any_name_makes_one_folder_inside_profiles_or_is_refused),
        sandboxed(one_profile_too_many_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
