// One interface over the libraries that decode. A codec gives blocks of samples, each with the time
// at which it belongs, so that the decoder can keep time through a seek or a damaged stretch.
#pragma once
#include "audio/seek_index.h"
#include "chart/chart.h"

enum { NF_BLOCK_SAMPLES = 8192 }; // For the codecs that choose their own buffer size.

typedef struct nf_block {
    const float *samples; // Interleaved. They last until the codec's next call.
    size_t frames;
    int rate, channels;  // They may change from one block to the next.
    double seconds;      // Of the first frame. Samples before time 0 are the encoder's delay.
    bool follows_damage; // Any time since the last block was lost.
} nf_block;

// As the file has them, in whatever encoding. NULL where it has none.
typedef struct nf_tags {
    char *title, *artist;
} nf_tags;

typedef struct nf_sound_file nf_sound_file;

typedef struct nf_codec {
    // Fills in the file's index, at least up to `until_seconds`. NULL if the format needs none.
    void (*scan)(nf_sound_file *file, double until_seconds, const nf_progress *progress);
    // Loads a library that is not linked. Returns what is missing, or NULL. May be NULL itself.
    const char *(*load_library)(void);
    // Borrows the file. Returns the stream and sets `rate`; NULL on failure.
    void *(*open)(nf_sound_file *file, int *rate);
    // Moves a stream that has not been read to `seconds`, or to anywhere before.
    void (*seek)(void *stream, double seconds);
    bool (*read)(void *stream, nf_block *out); // False at the end.
    // For a stream that has ended: whether damage ended it early. May be NULL.
    bool (*has_damaged_end)(void *stream);
    // The first of several joined files that has lost its end, from 1; or 0. May be NULL.
    int (*find_cut_part)(nf_sound_file *file);
    void (*close)(void *stream);
    nf_tags (*read_tags)(nf_sound_file *file); // Needs no `open`. The caller frees the strings.
} nf_codec;

extern const nf_codec nf_mp3_codec, nf_vorbis_codec, nf_opus_codec, nf_flac_codec, nf_pcm_codec,
    nf_m4a_codec, nf_adts_codec, nf_wave_mp3_codec;

struct nf_sound_file {
    FILE *stream;
    int64_t start, size; // The sound starts after any ID3 tags and padding.
    const nf_codec *codec;
    nf_mp3_start mp3_start;
    int64_t wrong_size_offset; // Of a WAV's data size that is too small, from `start`; or 0.
    nf_seek_index index;
    bool is_indexed; // To its end.
};

// Picks the codec by the file's first bytes, not by its name.
bool nf_sound_file_open(const char *path, nf_sound_file *out, nf_problems *problems);
void nf_sound_file_close(nf_sound_file *file);
// Scans the file, unless it has a whole index already.
void nf_sound_file_index(nf_sound_file *file, double until_seconds);
size_t nf_sound_file_read_at(nf_sound_file *file, int64_t offset, void *out, size_t size);
int64_t nf_sound_file_skip_id3(nf_sound_file *file, int64_t offset); // To after any tags there.

// For libraries' callbacks: like fseek and ftell on a file that begins at `start`.
int nf_sound_file_seek(void *file, int64_t offset, int whence);
int64_t nf_sound_file_tell(void *file);

nf_tags nf_tags_copy(const char *title, const char *artist);
