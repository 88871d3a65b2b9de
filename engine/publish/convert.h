// Writes a song in the format that a file's extension names, with its sounds and pictures. Each
// kind of thing that the format cannot hold is a warning. Any thread may call it.
#pragma once
#include "files/song_file.h"

typedef struct nf_conversion {
    const char *from, *to; // What messages call the song, and the file to write.
    bool may_replace;
    bool copies_all; // Rather than naming files where they are. An archive always does.
    size_t copied;   // Set to how many sounds and pictures were.
} nf_conversion;

// Whether `to` is of a format that we write, and may be written.
bool nf_conversion_check(const nf_conversion *conversion, nf_problems *problems);
// Gives the charts' files their absolute names, which nf_convert needs.
void nf_song_file_locate(nf_song_file *file);
// It changes the charts as it goes.
bool nf_convert(nf_conversion *conversion, nf_song_file *file, nf_problems *problems);
