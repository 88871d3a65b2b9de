// Decodes the names in a ZIP file. Unless they are marked as UTF-8, they are in the code page of
// the machine that made it, which it does not state. A name or two is too little to tell that by,
// but the charts inside name the same files, so the right code page is the one that agrees with
// them.
//
// Both functions return a name for each entry, in UTF-8 with `/` between folders. They are not yet
// checked, and may lead anywhere.
#pragma once
#include "files/zip_reader.h"

// From the names alone.
nf_strings nf_zip_guess_names(const nf_zip *zip);
// From the charts among `zip->files`. Empty unless that fits them better than `guessed` does.
nf_strings nf_zip_names_from_charts(const nf_zip *zip, const nf_strings *guessed);
