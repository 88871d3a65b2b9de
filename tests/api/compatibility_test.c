// This, and the song, field, play and threads tests, are compiled against the 1.0.0 headers in
// 1.0.0/, which must never change, and run on today's library.
#include "notefall/notefall.h"
#include "support/sandbox.h"

#include <string.h>

_Static_assert(NOTEFALL_VERSION_MAJOR == 1 && NOTEFALL_VERSION_MINOR == 0, "not the old headers");

TEST(the_library_is_newer_than_these_headers_and_of_the_same_major_version)
{
    assert_string_not_equal(notefall_version(), NOTEFALL_VERSION);
    assert_memory_equal(notefall_version(), "1.", 2);
}

TEST(every_function_of_1_0_0_is_still_exported)
{
    const char *symbols = run("nm", "-D", "--defined-only", NF_LIBRARY).out;
    const char *headers = NF_PROJECT "/tests/api/1.0.0";
    const char *names = run("grep", "-rhoE", "notefall_[a-z0-9_]+\\(", headers).out;
    int count = 0;
    for (const char *name = names; *name; name = strchr(name, '\n') + 1, count++) {
        assert_contains(symbols,
                        keep(nf_string_printf(" T %.*s\n", (int)strcspn(name, "("), name)));
    }
    assert_int_equal(count, 37);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_library_is_newer_than_these_headers_and_of_the_same_major_version),
        sandboxed(every_function_of_1_0_0_is_still_exported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
