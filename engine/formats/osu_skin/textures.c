#include "formats/osu_skin/textures.h"

#include "formats/skin/read.h"

nf_osu_textures nf_osu_textures_open(const nf_osu_skin_import *import)
{
    const nf_text none = {0};
    nf_osu_textures gallery = {.import = import};
    gallery.source = nf_source_open_legacy(import->name, import->bytes ? import->bytes : &none,
                                           import->problems);
    gallery.ini = nf_skin_ini_split(&gallery.source);
    return gallery;
}

void nf_osu_textures_close(nf_osu_textures *gallery)
{
    while (gallery->known) {
        nf_osu_texture *art = gallery->known;
        gallery->known = art->next;
        nf_strings_free(&art->frames);
        free(art->name);
        free(art);
    }
    nf_skin_ini_free(&gallery->ini);
    nf_source_close(&gallery->source);
}

static bool add_file(const nf_osu_skin_import *import, nf_location where, const char *ending,
                     int density, nf_osu_texture *art)
{
    char *name = nf_string_printf("%s%s%s.png", art->name, ending, density == 2 ? "@2x" : "");
    const nf_osu_picture picture = import->find_picture(import->context, name);
    const bool is_usable = picture.file && !picture.refusal;
    if (picture.refusal) {
        nf_warn_at(import->problems, where, "\"%s\" is left out: %s", picture.file,
                   picture.refusal);
        art->was_faulted = true;
    }
    if (is_usable && art->frames.count == 0) {
        art->w = picture.w;
        art->h = picture.h;
        art->density = density;
    }
    if (is_usable) {
        NF_PUSH(art->frames, nf_string_copy(picture.file));
    }
    free(picture.refusal);
    free(picture.file);
    free(name);
    return is_usable;
}

static void add_frames(const nf_osu_skin_import *import, nf_location where, nf_osu_texture *art)
{
    for (bool more = true; more && art->frames.count < NF_MAX_SPRITE_FRAMES;) {
        char *ending = nf_string_printf("-%zu", art->frames.count);
        more = add_file(import, where, ending, 2, art) || add_file(import, where, ending, 1, art);
        free(ending);
    }
    if (art->frames.count == 0 && !add_file(import, where, "", 2, art)) {
        add_file(import, where, "", 1, art);
    }
}

static void drop_ending(char *name, const char *ending)
{
    char *end = name + strlen(name) - NF_MIN(strlen(ending), strlen(name));
    if (nf_equal_nocase(end, ending)) {
        *end = '\0';
    }
}

static nf_osu_texture *look_up(nf_osu_textures *gallery, const char *spelt, nf_location where)
{
    char *name = nf_string_copy(spelt);
    for (char *slash = name; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    drop_ending(name, ".png");
    drop_ending(name, "@2x");
    for (nf_osu_texture *art = gallery->known; art; art = art->next) {
        if (nf_equal_nocase(art->name, name)) {
            free(name);
            return art;
        }
    }
    nf_osu_texture *art = NF_NEW(nf_osu_texture);
    art->name = name;
    add_frames(gallery->import, where, art);
    art->next = gallery->known;
    gallery->known = art;
    return art;
}

const nf_osu_texture *nf_osu_textures_find(nf_osu_textures *gallery, const char *named,
                                           const char *usual)
{
    if (named) {
        const nf_location where =
            nf_source_locate(&gallery->source, (size_t)(named - gallery->ini.text));
        nf_osu_texture *art = look_up(gallery, named, where);
        if (art->frames.count > 0) {
            return art;
        }
        // Naming one of osu!'s own pictures is a way to ask for the default.
        if (!art->was_faulted && !nf_equal_nocase(named, usual)) {
            nf_warn_at(gallery->import->problems, where,
                       "there is no picture \"%s\" in the skin's folder", named);
            art->was_faulted = true;
        }
    }
    const nf_osu_texture *art =
        look_up(gallery, usual, (nf_location){.file = gallery->import->name});
    return art->frames.count > 0 ? art : NULL;
}

bool nf_osu_textures_is_bare(const nf_osu_textures *gallery)
{
    for (const nf_osu_texture *art = gallery->known; art; art = art->next) {
        if (art->frames.count > 0 || art->was_faulted) {
            return false;
        }
    }
    return true;
}
