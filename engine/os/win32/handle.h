// File handles, and the reasons that Windows gives for failing.
#pragma once
#include "base/problems.h"

#include <stdio.h>
#include <windows.h>

enum { NF_ERROR_IS_FOLDER = 336 }; // ERROR_DIRECTORY_NOT_SUPPORTED, which MinGW lacks.

// Adds "cannot ACTION: CAUSE" for GetLastError(), and returns false.
bool nf_fail_with_last_error(nf_problems *problems, const char *path, const char *action);
// Opens a path so that others may still read, replace and delete it. NULL on failure.
HANDLE nf_open_handle(const char *path, DWORD access, DWORD creation, DWORD flags);
// A stream that owns `file`. NULL if `file` is, or on failure.
FILE *nf_stream_of_handle(HANDLE file, const char *mode);

// Virus scanners, indexers and other copies of the game hold files for a moment, and Windows then
// refuses to open or replace them. If the last error may be of that kind, and `*waited_ms` is less
// than `limit_ms`, this sleeps a little, adds that to it and returns true.
bool nf_wait_if_busy(int *waited_ms, int limit_ms);

// Until this is closed, Notefall's readers wait before they open the file. Otherwise one after
// another could keep it from ever being replaced. NULL on failure.
HANDLE nf_claim_for_replacing(const char *path);
enum { NF_REPLACE_WAIT_MS = 2000 };
