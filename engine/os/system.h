// What posix/ and win32/ each give to the portable files of this layer. No other layer uses it.
#pragma once
#include "base/problems.h"

// A temporary file's name is these two around the writer's process id and the time.
#define NF_TEMPORARY_START ".notefall-"
#define NF_TEMPORARY_END ".tmp"
enum { NF_TEMPORARY_STALE_SECONDS = 3600 };
bool nf_is_temporary_name(const char *name);

bool nf_system_create_folder(const char *path,
                             nf_problems *problems); // True if it is there already.
// Creates a folder for this user alone, whose path starts with `prefix`. NULL on failure.
char *nf_system_create_private_folder(const char *prefix, nf_problems *problems);
bool nf_system_is_own_folder(const char *path); // This user's, and not a link.

// The caller frees these.
char *nf_system_temporary_folder(void);
char *nf_system_player_folder(void);
char *nf_system_program_path(void);
