#include "base/sha256.h"

#include <sha2.h>
#include <string.h>

nf_sha256 nf_sha256_of(const char *text)
{
    nf_sha256 digest;
    SHA256Data((const uint8_t *)text, strlen(text), digest.hex);
    return digest;
}
