#include "files/song_art.h"

#include "files/asset_paths.h"
#include "files/song_file.h"
#include "os/file.h"
#include "os/path.h"

static const struct {
    nf_chart_field field;
    const char *word, *short_word;
} kinds[NF_ART_KINDS] = {[NF_ART_BACKGROUND] = {NF_BACKGROUND, "background", "bg"},
                         [NF_ART_JACKET] = {NF_JACKET, "jacket", "jk"},
                         [NF_ART_BANNER] = {NF_BANNER, "banner", "bn"}};

static bool stem_ends_with(const char *name, const char *word)
{
    const char *dot = strrchr(name, '.');
    return dot && (size_t)(dot - name) >= strlen(word) &&
           nf_starts_with_nocase(dot - strlen(word), word);
}

static const char *name_by_convention(const nf_strings *names, nf_art_kind kind)
{
    NF_EACH (char *, name, *names) {
        if (nf_has_media_extension(*name, NF_MEDIA_PICTURE) &&
            (stem_ends_with(*name, kinds[kind].word) ||
             stem_ends_with(*name, kinds[kind].short_word))) {
            return *name;
        }
    }
    return "";
}

static void find_pictures(const nf_chart *chart, const char *chart_path, nf_song_art *out)
{
    nf_asset_paths *assets = nf_asset_paths_create(chart_path);
    nf_strings names = {0};
    // Only a simfile is sure to have its folder to itself.
    if (nf_format_for(chart_path)->path_scope == NF_SONG_LIBRARY) {
        char *folder = nf_path_folder(chart_path);
        nf_folder_list(folder, &names, NULL);
        free(folder);
    }
    for (nf_art_kind kind = 0; kind < NF_ART_KINDS; kind++) {
        char *named =
            nf_asset_paths_find(assets, nf_chart_text(chart, kinds[kind].field), NF_MEDIA_PICTURE);
        out->paths[kind] =
            named ? named
                  : nf_asset_paths_find(assets, name_by_convention(&names, kind), NF_MEDIA_PICTURE);
    }
    nf_strings_free(&names);
    nf_asset_paths_destroy(assets);
}

nf_song_art nf_song_art_find(const char *chart_path)
{
    nf_song_art art = {0};
    nf_song song = {0};
    if (nf_song_read(chart_path, (nf_read_options){.without_cues = true}, &song, NULL) ==
            NF_READ_OK &&
        song.count > 0) {
        find_pictures(&song.items[0], chart_path, &art);
    } else {
        nf_song_free(&song);
        song = (nf_song){0};
        NF_PUSH(song, nf_chart_make());
    }
    nf_title_by_default(&song.items[0], chart_path);
    art.title = nf_string_copy(nf_chart_text(&song.items[0], NF_TITLE));
    art.artist = nf_string_copy(nf_chart_text(&song.items[0], NF_ARTIST));
    nf_song_free(&song);
    return art;
}

void nf_song_art_free(nf_song_art *art)
{
    free(art->title);
    free(art->artist);
    for (int kind = 0; kind < NF_ART_KINDS; kind++) {
        free(art->paths[kind]);
    }
    *art = (nf_song_art){0};
}
