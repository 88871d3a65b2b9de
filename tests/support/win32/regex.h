// See posix_calls.h.
#pragma once

typedef int regex_t;
enum { REG_EXTENDED = 1, REG_NOSUB = 2 };
#define regcomp(...) skip_on_windows(0, __VA_ARGS__)
#define regexec(...) skip_on_windows(0, __VA_ARGS__)
#define regfree(...) skip_on_windows(0, __VA_ARGS__)
