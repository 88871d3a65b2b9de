// What a process is started with: its arguments, its standard streams and its environment.
#pragma once
#include "base/problems.h"

// Calls a program's real main function, with arguments in UTF-8, and with standard streams that
// take UTF-8 and leave line ends alone.
int nf_process_run(int (*run)(int argc, char **argv), int argc, char **argv);
// Tells the user why the game did not start, where they cannot have seen it on standard error.
void nf_process_show_failure(const nf_problem *problem); // Accepts NULL.

// The caller frees these. Each is NULL if the value is empty or is not there.
char *nf_environment(const char *name);
// A text value of the Windows registry: the user's own, else the machine's.
char *nf_registry_text(const char *key, const char *name);
