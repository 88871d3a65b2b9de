#include "formats/osu_skin/translate.h"

#include "formats/osu_skin/hud.h"
#include "formats/osu_skin/parts.h"
#include "formats/osu_skin/stage.h"

#include <stdio.h>

static bool is_for_other_keys(const nf_osu_stage *stage)
{
    bool has_sections = false;
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        has_sections = has_sections || stage->textures->ini.mania[keys].count > 0;
    }
    return has_sections && stage->section->count == 0 && !nf_osu_has_notes(stage);
}

static void write_variant(nf_json_writer *out, nf_osu_textures *textures, int keys)
{
    const nf_osu_stage stage = nf_osu_stage_for(textures, keys);
    if (is_for_other_keys(&stage)) {
        return; // It gets our notes, which look best on our own stage.
    }
    char name[16];
    snprintf(name, sizeof name, "%d", keys);
    nf_write_object(out, name, NF_LINE_EACH);
    nf_osu_write_parts(out, &stage);
    nf_osu_write_stage(out, &stage);
    nf_osu_write_layout(out, stage.section);
    nf_write_close(out);
}

bool nf_osu_skin_translate(const nf_osu_skin_import *import, nf_text *json)
{
    nf_osu_textures textures = nf_osu_textures_open(import);
    const char *name = nf_ini_value(&textures.ini.general, "Name");
    const char *author = nf_ini_value(&textures.ini.general, "Author");
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_SKIN_FORMAT);
    nf_write_text(&out, "name", name ? name : "");
    nf_write_text(&out, "author", author ? author : "");
    nf_write_object(&out, "keys", NF_LINE_EACH);
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        write_variant(&out, &textures, keys);
    }
    nf_write_close(&out);
    nf_osu_write_grades(&out, &textures);
    // Every mode of osu! has the fonts and the life bar, so they do not count.
    const bool ok = !nf_osu_textures_is_empty(&textures) ||
                    nf_fail(import->problems, import->name, "this osu! skin has no mania pictures");
    nf_osu_write_hud(&out, &textures);
    nf_write_close(&out);
    *json = out.text;
    nf_osu_textures_close(&textures);
    return ok;
}
