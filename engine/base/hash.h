// 64-bit FNV-1a. Chart identities are stored with it, so its results may never change.
#pragma once
#include "base/basics.h"

#define NF_HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t nf_hash_byte(uint64_t hash, uint8_t byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

// Low byte first, on every machine.
static inline uint64_t nf_hash_bytes(uint64_t hash, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = nf_hash_byte(hash, (uint8_t)bytes[i]);
    }
    return hash;
}

static inline uint64_t nf_hash_integer(uint64_t hash, int64_t value)
{
    for (int shift = 0; shift < 64; shift += 8) {
        hash = nf_hash_byte(hash, (uint8_t)((uint64_t)value >> shift));
    }
    return hash;
}

static inline uint64_t nf_hash_string(uint64_t hash, const char *string)
{
    for (; *string; string++) {
        hash = nf_hash_byte(hash, (uint8_t)*string);
    }
    return hash;
}
