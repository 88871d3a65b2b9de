// SHA-256, for names that nobody must be able to forge: of tokens, charts and plays on a server.
#pragma once
#include "base/basics.h"

typedef struct nf_sha256 {
    char hex[65]; // In lower case.
} nf_sha256;

nf_sha256 nf_sha256_of(const char *text);
