// Numbers to and from text, always with a point for decimals, whatever the locale.
#pragma once
#include "base/basics.h"

// Reads a decimal such as -1.5e3 at *cursor and moves past it. False if there is no finite one.
bool nf_scan_number(const char **cursor, double *out);
// These take a whole string, with white space allowed around it.
bool nf_parse_number(const char *string, double *out);
bool nf_parse_fraction(const char *string, double *out); // Also "13/3" and "4 1/3".

bool nf_parse_seed(const char *string, uint64_t *out); // Digits alone, up to 64 bits.

bool nf_parse_color(const char *string, uint32_t *out); // Six hex digits, with or without a #.

// Returned by value, so that formatting needs no buffer and no allocation.
typedef struct nf_short_text {
    char text[40];
} nf_short_text;

// Rounded to `decimals` places (0 to 9), with no trailing zeros but the one in "2.0".
nf_short_text nf_format_decimal(double value, int decimals);
// With as many digits as it takes to read back as the same finite double. It may have an exponent.
nf_short_text nf_format_exact(double value);
// "98.50%". Cut, not rounded, so that it never claims 100% or a letter that was not earned.
nf_short_text nf_format_accuracy(double percent);
nf_short_text nf_format_duration(int64_t us); // "3:07" or "1:03:07".
nf_short_text nf_format_clock(int64_t us);    // "3:07.250" or "-0:00.010".

nf_short_text nf_capitalized(const char *name); // "Full combo", from "full-combo".
