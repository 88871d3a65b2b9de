// The Be-Music family: one chart a file, and a song made wholly of keysounds.
#pragma once
#include "formats/import.h"

nf_verdict nf_bms_read(const nf_import *import, nf_song *song); // .bms, .bme, .bml and .pms.
nf_verdict nf_bmson_read(const nf_import *import, nf_song *song);
