// Lets one test file serve both systems. CMake includes this first in each test for Windows. A
// POSIX call that has a counterpart there is given it, and one that has none skips the test that
// makes it.
#pragma once
#include <fcntl.h>
#include <process.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
char *realpath(const char *path, char *unused);
int kill(pid_t id, int signal);

int skip_on_windows(int unused, ...);
#define fork() skip_on_windows(0)
#define geteuid() skip_on_windows(0)
#define getuid() skip_on_windows(0)
#define seteuid(...) skip_on_windows(0, __VA_ARGS__)
#define pipe(...) skip_on_windows(0, __VA_ARGS__)
#define waitpid(...) skip_on_windows(0, __VA_ARGS__)
#define symlink(...) skip_on_windows(0, __VA_ARGS__)
#define mkfifo(...) skip_on_windows(0, __VA_ARGS__)
#define getrlimit(...) skip_on_windows(0, __VA_ARGS__)
#define setrlimit(...) skip_on_windows(0, __VA_ARGS__)

enum { SIGKILL = 9, SIGXFSZ = SIGTERM };
enum { O_NONBLOCK, O_CLOEXEC = O_NOINHERIT };
