// See ../posix_calls.h.
#pragma once
#include <stdint.h>

typedef uint64_t rlim_t;
struct rlimit {
    rlim_t rlim_cur, rlim_max;
};

enum { RLIMIT_FSIZE };
#define RLIM_INFINITY UINT64_MAX
