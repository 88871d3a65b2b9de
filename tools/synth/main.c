// notefall-synth makes the bundled music and its charts from text scores. See docs/songs.md.
#include "chart_json.h"
#include "mix.h"
#include "ogg.h"
#include "parse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int usage(void)
{
    fputs("usage: notefall-synth audio SCORE OUT.ogg [TRACK]   the song, or one track of it\n"
          "       notefall-synth charts SCORE OUT.json STEM    its charts, which name STEM.ogg\n",
          stderr);
    return 2;
}

static int fail(const char *path, const char *cause)
{
    fprintf(stderr, "%s: error: %s\n", path, cause);
    return 1;
}

static score *load(const char *path)
{
    size_t size;
    char *text = read_file(path, &size);
    if (!text) {
        fail(path, strerror(errno));
        return NULL;
    }
    char error[ERROR_SIZE];
    score *song = score_parse(text, path, error);
    if (!song) {
        fprintf(stderr, "%s\n", error);
    }
    free(text);
    return song;
}

static int make_audio(const score *song, const char *path, const char *solo_name)
{
    const track *solo = solo_name ? score_track(song, solo_name) : NULL;
    if (solo_name && !solo) {
        return fail(solo_name, "the score has no such track");
    }
    sound mix = mix_song(song, solo);
    const char *problem = ogg_write(path, mix, song->title, ARTIST);
    free(mix.frames);
    return problem ? fail(path, problem) : 0;
}

static int make_charts(const score *song, const char *path, const char *stem)
{
    FILE *out = fopen(path, "w");
    if (!out) {
        return fail(path, strerror(errno));
    }
    chart_write_json(out, song, stem);
    bool written = !ferror(out);
    return fclose(out) == 0 && written ? 0 : fail(path, strerror(errno));
}

int main(int argc, char **argv)
{
    bool audio = (argc == 4 || argc == 5) && strcmp(argv[1], "audio") == 0;
    bool charts = argc == 5 && strcmp(argv[1], "charts") == 0;
    if (!audio && !charts) {
        return usage();
    }
    score *song = load(argv[2]);
    if (!song) {
        return 1;
    }
    int status = audio ? make_audio(song, argv[3], argv[4]) : make_charts(song, argv[3], argv[4]);
    score_destroy(song);
    return status;
}
