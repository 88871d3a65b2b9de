// Other people who play on this machine. Each has a folder in profiles/, named as they are, which
// holds their scores exactly as the player's folder holds the owner's.
#pragma once
#include "base/problems.h"

enum { NF_MAX_PROFILES = 32, NF_MAX_PROFILE_NAME = 31 }; // The second is in bytes.

void nf_named_profiles_list(const char *home, nf_strings *out);    // Sorted.
char *nf_named_profile_folder(const char *home, const char *name); // The caller frees it.
// Makes the folder, and returns the name, which the caller frees: what was typed, with `_` for what
// a folder's name cannot hold. NULL if it is refused.
char *nf_named_profile_create(const char *home, const char *typed, nf_problems *problems);
