// The three libraries that decode, behind one interface. libsndfile alone would not do: it stops
// early in a VBR MP3 with no header, and it drops samples from an Opus file whose pages claim
// slightly wrong positions (140 ms in 40 s, in one that FFmpeg converted from Vorbis).
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

#include <stdio.h>

typedef struct nf_sound_format {
    int rate, channels;
    int lead; // Frames of silence that belong before the first one decoded.
} nf_sound_format;

// As the file has them, in whatever encoding. NULL where it has none.
typedef struct nf_tags {
    char *title, *artist;
} nf_tags;

typedef struct nf_codec {
    // Reads from the start of `file`, which stays the caller's. NULL if it cannot.
    void *(*open)(FILE *file, nf_mp3_start mp3_start, nf_sound_format *format);
    bool (*seek)(void *stream, int64_t frame);
    // Interleaved. Returns the frames read, and 0 only at the end.
    size_t (*read)(void *stream, float *samples, size_t frames);
    void (*close)(void *stream);
    nf_tags (*read_tags)(FILE *file); // Needs no `open`. The caller frees the strings.
} nf_codec;

// Opens a file unbuffered, as the codecs need. NULL on failure.
FILE *nf_sound_file_open(const char *path, nf_problems *problems);

// Detects the format from the first bytes, and leaves the file at its start.
const nf_codec *nf_codec_for(FILE *file);

// How much later a sound comes from StepMania's decoder than from a gapless one; 0 unless the file
// is an MP3.
int64_t nf_mp3_lag_us(FILE *file);
