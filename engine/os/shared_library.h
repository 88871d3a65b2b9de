// Shared libraries that are loaded on first use, so that launching does not pay for them.
#pragma once

typedef struct nf_shared_library nf_shared_library;
typedef void nf_any_function(void);

// Loads "avcodec", say, at a major version. It stays loaded. NULL if it is not installed.
nf_shared_library *nf_shared_library_load(const char *name, int version);
// NULL if there is none, or if `library` is NULL. Cast it to its real type.
nf_any_function *nf_shared_library_function(nf_shared_library *library, const char *name);
