#include "formats/skin/offsets.h"

#include "formats/skin/read.h"
#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"

typedef struct editor {
    const nf_skin_offsets_spec *spec;
    nf_json json;
    nf_text *out;
    size_t copied; // How much of the old text has been dealt with.
    int sprites;
} editor;

static void copy_up_to(editor *e, size_t offset)
{
    nf_text_add_bytes(e->out, e->json.source.text.items + e->copied, offset - e->copied);
    e->copied = offset;
}

static const nf_steady_row *find_measured_row(const editor *e, int number)
{
    NF_EACH (const nf_steady_row, row, *e->spec->rows) {
        if (row->row == number) {
            return row;
        }
    }
    return NULL;
}

static const cJSON *member_of(const cJSON *sprite, const cJSON *shared, const char *key)
{
    const cJSON *own = cJSON_GetObjectItem(sprite, key);
    return own ? own : cJSON_GetObjectItem(shared, key);
}

static bool is_cut_from_sheet(editor *e, const cJSON *sprite, const cJSON *shared)
{
    const nf_sprite_sheet *sheet = e->spec->sheet;
    const char *image = cJSON_GetStringValue(member_of(sprite, shared, "image"));
    if (!image || !e->spec->is_target_sheet(e->spec->context, image)) {
        return false;
    }
    const cJSON *cell = member_of(sprite, shared, "cell");
    nf_point size = {sheet->pixels.w, sheet->pixels.h};
    nf_json_number(&e->json, cJSON_GetArrayItem(cell, 0), 1, 65536, &size.x);
    nf_json_number(&e->json, cJSON_GetArrayItem(cell, 1), 1, 65536, &size.y);
    return (int)size.x == sheet->cell_w && (int)size.y == sheet->cell_h;
}

// Leaves the text ready for the list: in place of the old one, or after the last member.
static void seek_to_offsets(editor *e, const cJSON *sprite)
{
    const cJSON *old = cJSON_GetObjectItem(sprite, "offsets");
    const cJSON *last = cJSON_GetArrayItem(sprite, cJSON_GetArraySize(sprite) - 1);
    if (old) {
        const nf_json_span span = nf_json_span_of(&e->json, old);
        copy_up_to(e, span.start);
        e->copied = span.end;
    } else if (last) {
        copy_up_to(e, nf_json_span_of(&e->json, last).end);
        nf_text_add(e->out, ", \"offsets\": ");
    } else {
        copy_up_to(e, nf_json_span_of(&e->json, sprite).start + 1);
        nf_text_add(e->out, "\"offsets\": ");
    }
}

static void write_offset(nf_json_writer *list, const nf_steady_cell *cell)
{
    if (!cell->found) {
        nf_write_null(list, NULL);
        return;
    }
    nf_write_list(list, NULL, NF_ONE_LINE);
    nf_write_number(list, NULL, cell->offset.x, 1);
    nf_write_number(list, NULL, cell->offset.y, 1);
    nf_write_close(list);
}

static void write_sprite_offsets(editor *e, const cJSON *sprite)
{
    const int across = e->spec->sheet->pixels.w / e->spec->sheet->cell_w;
    int first = 0;
    int frames = across;
    nf_json_integer(&e->json, cJSON_GetObjectItem(sprite, "row"), 0, 65535, &first);
    nf_json_integer(&e->json, cJSON_GetObjectItem(sprite, "frames"), 1, NF_MAX_SPRITE_FRAMES,
                    &frames);
    if (!find_measured_row(e, first)) {
        return;
    }
    nf_json_writer list = {0};
    nf_write_list(&list, NULL, NF_ONE_LINE);
    for (int frame = 0; frame < frames; frame++) {
        const nf_steady_row *row = find_measured_row(e, first + frame / across);
        if (!row) {
            nf_json_error(
                &e->json, sprite,
                "this sprite runs on into row %d, which was not measured; add it to --row",
                first + frame / across);
            break;
        }
        write_offset(&list, &row->cells.items[frame % across]);
    }
    nf_write_close(&list);
    seek_to_offsets(e, sprite);
    nf_text_add_bytes(e->out, list.text.items, list.text.count - 1); // Without its newline.
    free(list.text.items);
    e->sprites++;
}

// In the order of the text. "dancer" is not a sprite itself, but its moves inherit its members.
static void visit(editor *e, const cJSON *parent, const cJSON *shared)
{
    for (const cJSON *node = parent->child; node; node = node->next) {
        const char *key = node->string ? node->string : "";
        if (parent == e->json.root && nf_equal_nocase(key, "dancer")) {
            visit(e, node, node);
        } else if (*key != '$' && cJSON_IsObject(node) && is_cut_from_sheet(e, node, shared)) {
            write_sprite_offsets(e, node);
        } else if (*key != '$') {
            visit(e, node, NULL);
        }
    }
}

// Copies any byte order mark. False if the text was converted, and so would not be written back.
static bool start_copy(editor *e)
{
    const nf_text *bytes = e->spec->bytes;
    const nf_text *text = &e->json.source.text;
    const size_t mark = strncmp(bytes->items, "\uFEFF", 3) == 0 ? 3 : 0;
    nf_text_add_bytes(e->out, bytes->items, mark);
    return (bytes->count == mark + text->count &&
            memcmp(bytes->items + mark, text->items, text->count) == 0) ||
           nf_source_error(&e->json.source, 0, "save this file as UTF-8 to have offsets put in it");
}

int nf_skin_set_offsets(const nf_skin_offsets_spec *spec, nf_text *out, nf_problems *problems)
{
    editor e = {spec, nf_json_open(spec->name, spec->bytes, problems), out, 0, 0};
    if (e.json.root && start_copy(&e)) {
        visit(&e, e.json.root, NULL);
        copy_up_to(&e, e.json.source.text.count);
    }
    if (!nf_json_close(&e.json)) {
        return 0;
    }
    if (e.sprites == 0) {
        nf_fail(problems, spec->name,
                "no sprite here has that sheet as its \"image\", a \"cell\" of [%d, %d] and a "
                "\"row\" that was measured",
                spec->sheet->cell_w, spec->sheet->cell_h);
    }
    return e.sprites;
}
