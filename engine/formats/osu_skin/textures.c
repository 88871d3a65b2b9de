#include "formats/osu_skin/textures.h"

nf_osu_textures nf_osu_textures_open(const nf_osu_skin_import *import)
{
    const nf_text none = {0};
    nf_osu_textures textures = {.import = import};
    textures.source = nf_source_open_legacy(import->name, import->bytes ? import->bytes : &none,
                                            import->problems);
    textures.ini = nf_skin_ini_split(&textures.source);
    return textures;
}

void nf_osu_textures_close(nf_osu_textures *textures)
{
    while (textures->known) {
        nf_osu_texture *texture = textures->known;
        textures->known = texture->next;
        nf_strings_free(&texture->frames);
        free(texture->name);
        free(texture);
    }
    nf_skin_ini_free(&textures->ini);
    nf_source_close(&textures->source);
}

static bool add_file(const nf_osu_skin_import *import, nf_location where, const char *ending,
                     int density, nf_osu_texture *texture)
{
    char *name = nf_string_printf("%s%s%s.png", texture->name, ending, density == 2 ? "@2x" : "");
    const nf_osu_picture picture = import->find_picture(import->context, name);
    const bool is_usable = picture.file && !picture.refusal;
    if (picture.refusal) {
        nf_warn_at(import->problems, where, "\"%s\" is left out: %s", picture.file,
                   picture.refusal);
        texture->was_reported = true;
    }
    if (is_usable && texture->frames.count == 0) {
        texture->w = picture.w;
        texture->h = picture.h;
        texture->margins = picture.margins;
        texture->density = density;
    }
    if (is_usable) {
        NF_PUSH(texture->frames, nf_string_copy(picture.file));
    }
    free(picture.refusal);
    free(picture.file);
    free(name);
    return is_usable;
}

static void add_frames(const nf_osu_skin_import *import, nf_location where, nf_osu_texture *texture)
{
    for (bool more = true; more && texture->frames.count < NF_MAX_SPRITE_FRAMES;) {
        char *ending = nf_string_printf("-%zu", texture->frames.count);
        more = add_file(import, where, ending, 2, texture) ||
               add_file(import, where, ending, 1, texture);
        free(ending);
    }
    if (texture->frames.count == 0 && !add_file(import, where, "", 2, texture)) {
        add_file(import, where, "", 1, texture);
    }
}

static void drop_ending(char *name, const char *ending)
{
    char *end = name + strlen(name) - NF_MIN(strlen(ending), strlen(name));
    if (nf_equal_nocase(end, ending)) {
        *end = '\0';
    }
}

static nf_osu_texture *look_up(nf_osu_textures *textures, const char *written_name,
                               nf_location where)
{
    char *name = nf_string_copy(written_name);
    for (char *slash = name; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    drop_ending(name, ".png");
    drop_ending(name, "@2x");
    for (nf_osu_texture *texture = textures->known; texture; texture = texture->next) {
        if (nf_equal_nocase(texture->name, name)) {
            free(name);
            return texture;
        }
    }
    nf_osu_texture *texture = NF_NEW(nf_osu_texture);
    texture->name = name;
    add_frames(textures->import, where, texture);
    texture->next = textures->known;
    textures->known = texture;
    return texture;
}

const nf_osu_texture *nf_osu_textures_find_optional(nf_osu_textures *textures, const char *name)
{
    const nf_osu_texture *texture =
        look_up(textures, name, (nf_location){.file = textures->import->name});
    return texture->frames.count > 0 ? texture : NULL;
}

const nf_osu_texture *nf_osu_textures_find(nf_osu_textures *textures, const char *named,
                                           const char *fallback)
{
    if (named) {
        const nf_location where =
            nf_source_locate(&textures->source, (size_t)(named - textures->ini.text));
        nf_osu_texture *texture = look_up(textures, named, where);
        if (texture->frames.count > 0) {
            return texture;
        }
        // Naming one of osu!'s own pictures is a way to ask for the default.
        if (!texture->was_reported && !nf_equal_nocase(named, fallback)) {
            nf_warn_at(textures->import->problems, where,
                       "there is no picture \"%s\" in the skin's folder", named);
            texture->was_reported = true;
        }
    }
    return nf_osu_textures_find_optional(textures, fallback);
}

bool nf_osu_textures_is_empty(const nf_osu_textures *textures)
{
    for (const nf_osu_texture *texture = textures->known; texture; texture = texture->next) {
        if (texture->frames.count > 0 || texture->was_reported) {
            return false;
        }
    }
    return true;
}
