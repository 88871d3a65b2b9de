#include "skin/skin.h"

#include "chart/beat_grid.h"
#include "files/skin_arrangement.h"
#include "files/skin_folder.h"
#include "os/file.h"
#include "platform/gfx/image.h"

enum { MAX_PICTURES = 4096, MAX_MEGAPIXELS = 128, FAINTEST_ALPHA = 2 };

typedef struct picture {
    char *path;
    nf_sheet *sheet;
    nf_margins margins;
} picture;

struct nf_skin {
    nf_skin_spec spec;
    NF_ARRAY(picture) pictures;
    char *id;
    nf_arrangement arrangement;
};

// ---- Loading

typedef struct loader {
    nf_skin *skin;
    nf_skin_folder folder;
    nf_strings *files;
    double pixels;
} loader;

static void record_file(loader *l, const char *path)
{
    if (l->files && !l->folder.is_bundled) {
        NF_PUSH(*l->files, nf_string_copy(path));
    }
}

static nf_margins margins_of(nf_pixels pixels)
{
    nf_margins clear = {pixels.w, pixels.h, pixels.w, pixels.h};
    for (int y = 0; y < pixels.h; y++) {
        const uint8_t *row = pixels.rgba + (size_t)y * pixels.pitch;
        int left = 0;
        int right = pixels.w;
        while (left < right && row[4 * left + 3] < FAINTEST_ALPHA) {
            left++;
        }
        while (left < right && row[4 * right - 1] < FAINTEST_ALPHA) {
            right--;
        }
        if (left < right) {
            clear = (nf_margins){NF_MIN(clear.left, left), NF_MIN(clear.top, y),
                                 NF_MIN(clear.right, pixels.w - right), pixels.h - 1 - y};
        }
    }
    return clear;
}

static char *add_picture(loader *l, const char *path)
{
    const bool is_file = nf_file_stat(path).kind == NF_FILE_REGULAR;
    const double pixels = is_file ? nf_image_count_pixels(path) : 0;
    record_file(l, path);
    if (l->skin->pictures.count == MAX_PICTURES || l->pixels + pixels > MAX_MEGAPIXELS * 1e6) {
        return nf_string_copy("a skin may have 4,096 pictures, of 128 megapixels in all");
    }
    nf_problems problems = {0};
    nf_sheet *sheet = is_file ? nf_sheet_load(path, &problems) : NULL;
    char *error =
        sheet ? NULL
              : nf_string_copy(problems.list.count ? nf_problems_worst(&problems)->message
                                                   : "there is no such file in the skin's folder");
    if (sheet) {
        NF_PUSH(l->skin->pictures,
                (picture){nf_string_copy(path), sheet, margins_of(nf_sheet_pixels(sheet))});
        l->pixels += pixels;
    }
    nf_problems_clear(&problems);
    return error;
}

static char *open_picture(void *context, const char *name, nf_sprite_frame *out)
{
    loader *l = context;
    char *path = nf_skin_folder_resolve(&l->folder, name);
    if (!path) {
        return nf_string_copy("a skin can read nothing outside its own folder");
    }
    size_t index = 0;
    while (index < l->skin->pictures.count &&
           strcmp(l->skin->pictures.items[index].path, path) != 0) {
        index++;
    }
    char *error = index < l->skin->pictures.count ? NULL : add_picture(l, path);
    if (!error) {
        const picture *found = &l->skin->pictures.items[index];
        const nf_pixels pixels = nf_sheet_pixels(found->sheet);
        *out = (nf_sprite_frame){
            .picture = (int)index, .w = pixels.w, .h = pixels.h, .margins = found->margins};
    }
    free(path);
    return error;
}

static bool load_layer(nf_skin *skin, const char *name, nf_strings *files, nf_problems *problems)
{
    loader l = {.skin = skin, .files = files};
    nf_text json = {0};
    bool ok = nf_skin_folder_find(name, &l.folder, problems);
    record_file(&l, l.folder.file);
    ok = ok && nf_skin_folder_read(&l.folder, open_picture, &l, &json, problems) &&
         nf_skin_read(&(nf_skin_import){l.folder.file, &json, open_picture, &l, problems},
                      &skin->spec);
    if (!l.folder.is_bundled && !skin->spec.asks_for_dancer) { // She is part of our own look.
        memset(skin->spec.dancer, 0, sizeof skin->spec.dancer);
    }
    free(skin->id);
    skin->id = nf_string_copy(l.folder.id);
    nf_skin_folder_free(&l.folder);
    free(json.items);
    return ok;
}

nf_skin *nf_skin_load(const char *name, nf_strings *files, nf_problems *problems)
{
    nf_skin *skin = NF_NEW(nf_skin);
    const bool is_default = strcmp(name, NF_DEFAULT_SKIN) == 0;
    if (!load_layer(skin, NF_DEFAULT_SKIN, files, problems) ||
        (!is_default && !load_layer(skin, name, files, problems))) {
        nf_skin_destroy(skin);
        return NULL;
    }
    skin->arrangement = nf_arrangement_load(skin->id, problems);
    return skin;
}

void nf_skin_destroy(nf_skin *skin)
{
    if (!skin) {
        return;
    }
    NF_EACH (picture, each, skin->pictures) {
        nf_sheet_destroy(each->sheet);
        free(each->path);
    }
    free(skin->pictures.items);
    free(skin->spec.frames.items);
    free(skin->id);
    free(skin);
}

// ---- Queries

const nf_skin_spec *nf_skin_spec_of(const nf_skin *skin)
{
    static const nf_skin_spec plain;
    return skin ? &skin->spec : &plain;
}

const char *nf_skin_id(const nf_skin *skin)
{
    return skin->id;
}

const nf_arrangement *nf_skin_arrangement(const nf_skin *skin)
{
    static const nf_arrangement none;
    return skin ? &skin->arrangement : &none;
}

void nf_skin_set_arrangement(nf_skin *skin, const nf_arrangement *arrangement)
{
    skin->arrangement = *arrangement;
}

const nf_skin_variant *nf_skin_variant_for(const nf_skin *skin, int keys)
{
    static const nf_skin_variant plain;
    return skin ? &skin->spec.variants[keys] : &plain;
}

const nf_sprite *nf_skin_part(const nf_skin *skin, nf_part part, int keys, int lane)
{
    static const nf_part fallbacks[NF_PARTS] = {
        NF_PARTS,         NF_PART_TAP,       NF_PARTS, NF_PARTS, NF_PART_HOLD_HEAD,
        NF_PARTS,         NF_PART_HOLD_TAIL, NF_PARTS, NF_PARTS, NF_PARTS,
        NF_PART_RECEPTOR, NF_PARTS,          NF_PARTS, NF_PARTS};
    const nf_skin_variant *variant = nf_skin_variant_for(skin, keys);
    while (part < NF_PARTS && variant->parts[part].count == 0) {
        part = fallbacks[part];
    }
    const nf_sprite *sprite =
        part < NF_PARTS
            ? &variant->parts[part].items[nf_pattern_index(variant->parts[part].count, keys, lane)]
            : NULL;
    return sprite && sprite->frames > 0 ? sprite : NULL;
}

const nf_sprite *nf_skin_grade(const nf_skin *skin, const char *name)
{
    for (int i = 0; skin && i < skin->spec.grade_count; i++) {
        if (nf_equal_nocase(skin->spec.grades[i].name, name) &&
            skin->spec.grades[i].sprite.frames > 0) {
            return &skin->spec.grades[i].sprite;
        }
    }
    return NULL;
}

nf_anim_time nf_anim_time_at(const nf_chart *chart, int64_t us)
{
    return (nf_anim_time){nf_seconds(us), nf_grid_beat(chart, nf_moment_at(us))};
}

nf_anim_time nf_anim_time_between(const nf_chart *chart, int64_t from_us, int64_t until_us)
{
    return (nf_anim_time){nf_seconds(until_us - from_us), nf_anim_time_at(chart, until_us).beat -
                                                              nf_anim_time_at(chart, from_us).beat};
}

double nf_sprite_loops(const nf_sprite *sprite, nf_anim_time elapsed)
{
    return sprite->beats > 0 ? elapsed.beat / sprite->beats : elapsed.seconds / sprite->seconds;
}

int nf_sprite_frame_index(const nf_sprite *sprite, double loops)
{
    loops += 1e-5; // A beat's time is rounded, and must not fall just short of the beat's frame.
    return NF_MIN((int)((loops - floor(loops)) * sprite->frames), sprite->frames - 1);
}

nf_sprite_image nf_skin_image(const nf_skin *skin, const nf_sprite *sprite, int frame)
{
    const nf_sprite_frame *source = &skin->spec.frames.items[sprite->first + frame];
    return (nf_sprite_image){skin->pictures.items[source->picture].sheet,
                             {source->x, source->y, source->w, source->h, .offset = source->offset,
                              .flips_y = sprite->is_flipped, .glows = sprite->glows},
                             source->margins};
}

bool nf_sprite_image_trim(nf_sprite_image *image, nf_rect *area)
{
    nf_sprite_region *region = &image->region;
    const nf_margins clear = image->margins;
    const float across = area->w / (float)region->w;
    const float down = area->h / (float)region->h;
    region->x += clear.left;
    region->y += clear.top;
    region->w = NF_MAX(region->w - clear.left - clear.right, 0);
    region->h = NF_MAX(region->h - clear.top - clear.bottom, 0);
    *area = (nf_rect){area->x + across * (float)(region->flips_x ? clear.right : clear.left),
                      area->y + down * (float)(region->flips_y ? clear.bottom : clear.top),
                      across * (float)region->w, down * (float)region->h};
    region->has_hard_edges = true;
    image->margins = (nf_margins){0};
    return region->w > 0 && region->h > 0;
}
