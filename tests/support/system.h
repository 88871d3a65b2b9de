// What the sandbox needs of the system, from system_posix.c or win32/system.c.
#pragma once
#include "support/testing.h"

#include <sys/types.h>

extern const char *const null_device;

char *make_temporary_folder(void); // Resolved. The caller frees it. NULL on failure.

pid_t spawn_program(const char *const *argv, const char *out_path, const char *err_path);
bool has_program_ended(pid_t id, int *status); // `status` is 128 plus the signal, if one ended it.
void stop_program(pid_t id);                   // And waits for it.
