// Quaver's .qua: one chart a file, in YAML.
#pragma once
#include "formats/import.h"

nf_verdict nf_quaver_read(const nf_import *import, nf_song *song);
