// MD5, by which osu! and BMS tables name a chart's file.
#pragma once
#include "base/basics.h"

typedef struct nf_md5 {
    char hex[33]; // In lower case.
} nf_md5;

nf_md5 nf_md5_of(const void *bytes, size_t size);
// Takes exactly 32 hex digits, in either case. Otherwise it leaves `out` unchanged.
bool nf_md5_parse(const char *text, size_t size, nf_md5 *out);
