// A temporary working directory for each test, and helpers to run other programs in it.
#pragma once
#include "support/testing.h"

#include <sys/types.h>

// Fixtures. Entering makes a new folder the working directory, with NOTEFALL_HOME at ./home, no
// display and no sound. Leaving ends any process still running, and deletes the folder.
int enter_sandbox(void **state);
int leave_sandbox(void **state);
void fail_when_leaving_sandbox(void); // Fails the test, but lets it run to its end first.
void skip_midway(void);               // Skips a test that may have files open.
#define sandboxed(test) cmocka_unit_test_setup_teardown(test, enter_sandbox, leave_sandbox)

// Gives the games that are started next a sound device that takes samples as fast as they are
// mixed. The song clock follows the device, so an autoplay does not take the song's length.
void use_fast_audio(void);

void write_bytes(const char *path, const void *bytes, size_t size); // Makes its folder too.
void write_json(const char *path, const char *single_quoted);
void copy_tree(const char *from, const char *to); // A file or a folder; `to` is the copy itself.
bool exists(const char *path);

// Both results are freed when the sandbox is left. `keep` takes ownership of `string`.
const char *keep(char *string);
const char *contents(const char *path);
// A report without its lamp, the one field that 1.0.0 did not write under any rules.
const char *without_lamp(const char *report);

typedef struct process {
    pid_t id;
    const char *out_path, *err_path;
} process;

typedef struct result {
    int status; // 128 plus the signal, if one ended it.
    const char *out, *err;
} result;

// On Windows, starting anything but an .exe skips the test: there is no sh, ls or xdotool.
process start_process(const char *const *argv);
result finish_process(process p);
#define start(...) start_process((const char *const[]){__VA_ARGS__, NULL})
#define run(...) finish_process(start(__VA_ARGS__))
#define notefall(...) run(NF_PROGRAM, __VA_ARGS__)

// Fails the test if `condition` has not come true within a minute.
#define await(condition)                                                                           \
    for (int tries = 0; !(condition); tries++) {                                                   \
        pause_or_give_up(tries, #condition);                                                       \
    }
void pause_or_give_up(int tries, const char *condition);
