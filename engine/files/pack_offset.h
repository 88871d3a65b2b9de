// Finds the Pack.ini that moves a simfile's notes: the one in the folder above the song's.
#pragma once
#include "base/problems.h"

// How much later than written the notes of this chart file fall. 0 unless it is a simfile. The
// file need not exist.
int64_t nf_pack_offset_us(const char *chart_path, nf_problems *problems);
