// Reads a sound file from disk, a little at a time, as stereo float frames at the file's own rate.
// Frame 0 is the first sample that a gapless decoder gives or, if asked, that StepMania's does.
// A damaged stretch reads as silence of the same length, so what follows keeps its time.
#pragma once
#include "audio/seek_index.h"
#include "base/problems.h"
#include "chart/chart.h"

typedef struct nf_frame {
    float left, right;
} nf_frame;

typedef struct nf_decoder nf_decoder;

// Ogg Vorbis, Opus, MP3, AAC, FLAC or WAV, told apart by content and not by name. NULL on failure.
// `index` is copied. If it is NULL, opening an MP3 or seeking in an Ogg reads the file through.
nf_decoder *nf_decoder_open(const char *path, nf_mp3_start mp3_start, const nf_seek_index *index,
                            nf_problems *problems);
void nf_decoder_close(nf_decoder *decoder); // Accepts NULL.

int nf_decoder_rate(const nf_decoder *decoder);

// For a decoder that has not been read yet. It is exact. Past the end is the end.
void nf_decoder_seek(nf_decoder *decoder, int64_t frame);

// Returns fewer than `count` only at the end of the file.
size_t nf_decoder_read(nf_decoder *decoder, nf_frame *out, size_t count);

typedef struct nf_audio_damage {
    int count; // Of separate stretches.
    int64_t first_us, first_end_us;
    int64_t total_us;
    bool is_estimated; // Their lengths are, so what follows may be out of time.
    bool ends_early;   // The end is damaged too. It is not counted above, as its length is unknown.
    int cut_part; // Of joined files, the first that has lost its end, from 1. Not counted either.
} nf_audio_damage;

nf_audio_damage nf_decoder_damage(nf_decoder *decoder); // In what has been read so far.
