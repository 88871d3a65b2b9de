// See ../posix_calls.h.
#pragma once

#define syscall(number, ...) skip_on_windows(0, __VA_ARGS__)
int fsync(int fd);
