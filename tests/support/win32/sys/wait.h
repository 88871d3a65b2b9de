// See ../posix_calls.h.
#pragma once

#define WIFEXITED(status) ((status) < 128)
#define WEXITSTATUS(status) (status)
