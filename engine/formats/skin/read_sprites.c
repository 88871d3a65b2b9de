// Reads one sprite of a skin: its pictures, frames and display options.
#include "formats/skin/reader.h"

enum { MAX_SKIN_FRAMES = 65536 };
enum {
    IMAGE,
    CELL,
    SCALE,
    ROW,
    FRAMES,
    OFFSETS,
    BEATS,
    SECONDS,
    WIDTH,
    HEIGHT,
    Y,
    TINT,
    TURNED,
    STRETCH,
    ONCE,
    FLIP,
    UPRIGHT,
    GLOW,
    KEYS
};
static const char *const keys[] = {"image",   "cell",    "scale",   "row",     "frames",
                                   "offsets", "beats",   "seconds", "width",   "height",
                                   "y",       "tint",    "turned",  "stretch", "once",
                                   "flip",    "upright", "glow",    NULL};

bool nf_skin_read_float(nf_skin_reader *in, const cJSON *node, double low, double high, float *out)
{
    double value;
    const bool ok = nf_json_number(&in->json, node, low, high, &value);
    *out = ok ? (float)value : *out;
    return ok;
}

static bool read_pair(nf_json *json, const cJSON *node, double low, double high, nf_point *out)
{
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 2) {
        return nf_json_expected(json, node, "a list of two numbers, across and down");
    }
    return nf_json_number(json, node->child, low, high, &out->x) &&
           nf_json_number(json, node->child->next, low, high, &out->y);
}

static bool open_picture(nf_skin_reader *in, const cJSON *node, nf_sprite_frame *out)
{
    const char *name;
    if (!nf_json_text(&in->json, node, &name)) {
        return false;
    }
    char *error = in->import->open_picture(in->import->context, name, out);
    const bool ok = !error || nf_json_error(&in->json, node, "\"%s\": %s", name, error);
    free(error);
    return ok;
}

static void add_frame(nf_skin_reader *in, const cJSON *node, nf_sprite_frame frame,
                      nf_sprite *sprite)
{
    if (sprite->frames == NF_MAX_SPRITE_FRAMES || in->spec->frames.count == MAX_SKIN_FRAMES) {
        nf_json_error(&in->json, node, "a sprite may have 256 frames, and a skin 65,536 in all");
    } else {
        NF_PUSH(in->spec->frames, frame);
        sprite->frames++;
    }
}

static nf_sprite_frame cell_of(nf_sprite_frame whole, int x, int y, int w, int h)
{
    const nf_margins clear = whole.margins;
    return (nf_sprite_frame){whole.picture,
                             x,
                             y,
                             w,
                             h,
                             .margins = {NF_CLAMP(clear.left - x, 0, w),
                                         NF_CLAMP(clear.top - y, 0, h),
                                         NF_CLAMP(clear.right - (whole.w - x - w), 0, w),
                                         NF_CLAMP(clear.bottom - (whole.h - y - h), 0, h)}};
}

// The frames run along a row, and on into the next if there are more.
static void cut_sheet(nf_skin_reader *in, const cJSON *const *members, nf_sprite_frame whole,
                      nf_sprite *out)
{
    nf_point cell = {whole.w, whole.h};
    if (members[CELL] && !read_pair(&in->json, members[CELL], 1, 65536, &cell)) {
        return;
    }
    const int w = (int)cell.x;
    const int h = (int)cell.y;
    const int across = whole.w / w;
    int row = 0;
    int frames = NF_MAX(across, 1);
    nf_json_integer(&in->json, members[ROW], 0, 65535, &row);
    nf_json_integer(&in->json, members[FRAMES], 1, NF_MAX_SPRITE_FRAMES, &frames);
    if (across == 0 || row + (frames - 1) / across >= whole.h / h) {
        const cJSON *row_or_cell = members[ROW] ? members[ROW] : members[CELL];
        nf_json_error(&in->json, members[FRAMES] ? members[FRAMES] : row_or_cell,
                      "a picture of %dx%d does not have %d cells of %dx%d from row %d on", whole.w,
                      whole.h, frames, w, h, row);
        return;
    }
    for (int i = 0; i < NF_MIN(frames, NF_MAX_SPRITE_FRAMES + 1); i++) {
        add_frame(in, members[IMAGE], cell_of(whole, i % across * w, (row + i / across) * h, w, h),
                  out);
    }
}

static void read_frames(nf_skin_reader *in, const cJSON *const *members, nf_sprite *out)
{
    nf_sprite_frame whole;
    out->first = (int)in->spec->frames.count;
    out->frames = 0;
    if (!cJSON_IsArray(members[IMAGE])) {
        if (open_picture(in, members[IMAGE], &whole)) {
            cut_sheet(in, members, whole, out);
        }
        return;
    }
    for (const cJSON *name = members[IMAGE]->child; name && !in->json.source.errors;
         name = name->next) {
        if (open_picture(in, name, &whole)) {
            add_frame(in, name, whole, out);
        }
    }
}

static void read_offsets(nf_skin_reader *in, const cJSON *list, const nf_sprite *sprite)
{
    if (!list || !nf_json_list(&in->json, list) || sprite->frames == 0) {
        return;
    }
    if (cJSON_GetArraySize(list) != sprite->frames) {
        nf_json_error(&in->json, list, "%d frames need %d offsets, not %d", sprite->frames,
                      sprite->frames, cJSON_GetArraySize(list));
        return;
    }
    nf_sprite_frame *frame = &in->spec->frames.items[sprite->first];
    for (const cJSON *entry = list->child; entry; entry = entry->next, frame++) {
        if (!cJSON_IsNull(entry)) {
            read_pair(&in->json, entry, -4096, 4096, &frame->offset);
        }
    }
}

static void read_display_options(nf_skin_reader *in, const cJSON *const *members, nf_sprite *out)
{
    nf_json *json = &in->json;
    if (members[BEATS] && members[SECONDS]) {
        nf_json_error(json, members[SECONDS], "give \"beats\" or \"seconds\", not both");
    } else if (nf_json_number(json, members[BEATS], 0.01, 1000, &out->beats)) {
        out->seconds = 0;
    } else if (nf_json_number(json, members[SECONDS], 0.01, 1000, &out->seconds)) {
        out->beats = 0;
    }
    nf_skin_read_float(in, members[WIDTH], 0.05, 32, &out->width);
    nf_skin_read_float(in, members[HEIGHT], 0.01, 64, &out->height);
    nf_skin_read_float(in, members[Y], -64, 64, &out->y);
    nf_skin_read_float(in, members[SCALE], 0.01, 16, &out->scale);
    nf_json_bool(json, members[TINT], &out->is_tinted);
    nf_json_bool(json, members[TURNED], &out->is_turned);
    nf_json_bool(json, members[STRETCH], &out->is_stretched);
    nf_json_bool(json, members[ONCE], &out->is_once);
    nf_json_bool(json, members[FLIP], &out->is_flipped);
    nf_json_bool(json, members[UPRIGHT], &out->is_upright);
    nf_json_bool(json, members[GLOW], &out->glows);
}

void nf_skin_read_sprite(nf_skin_reader *in, const cJSON *node, const cJSON *shared, nf_sprite *out)
{
    const cJSON *members[KEYS] = {[IMAGE] = node};
    if (!cJSON_IsString(node) && !nf_json_members(&in->json, node, keys, members)) {
        return;
    }
    for (int key = IMAGE; key <= SCALE; key++) {
        members[key] = members[key] ? members[key] : cJSON_GetObjectItem(shared, keys[key]);
    }
    if (!members[IMAGE]) {
        nf_json_error(&in->json, node, "this sprite needs an \"image\"");
        return;
    }
    read_frames(in, members, out);
    read_offsets(in, members[OFFSETS], out);
    read_display_options(in, members, out);
}
