#include "platform/text/typeset.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <fribidi.h>

enum { CACHED_LINES = 1021, MAX_CODES = NF_MAX_LINE_GLYPHS, FIRST_RIGHT_TO_LEFT = 0x590 };

struct nf_typesetter {
    nf_fonts *fonts;
    hb_buffer_t *buffer;
    nf_line lines[CACHED_LINES];
};

// Characters that share a direction, a script and a font.
typedef struct run {
    int start, length;
    int face;
    hb_script_t script;
    FriBidiLevel level; // Odd is right to left.
} run;

typedef struct paragraph {
    uint32_t codes[MAX_CODES];
    FriBidiLevel levels[MAX_CODES];
    int length;
    run runs[MAX_CODES];
    int run_count;
} paragraph;

nf_typesetter *nf_typesetter_create(nf_fonts *fonts)
{
    nf_typesetter *typesetter = NF_NEW(nf_typesetter);
    typesetter->fonts = fonts;
    typesetter->buffer = hb_buffer_create();
    hb_buffer_pre_allocate(typesetter->buffer, 2 * MAX_CODES);
    return typesetter;
}

void nf_typesetter_destroy(nf_typesetter *typesetter)
{
    hb_buffer_destroy(typesetter->buffer);
    free(typesetter);
}

// Returns whether the line as a whole reads from the right.
static bool find_directions(paragraph *p)
{
    FriBidiCharType types[MAX_CODES];
    FriBidiBracketType brackets[MAX_CODES];
    FriBidiParType direction = FRIBIDI_PAR_ON;
    bool mixed = false;
    for (int i = 0; i < p->length; i++) {
        mixed = mixed || (p->codes[i] >= FIRST_RIGHT_TO_LEFT &&
                          FRIBIDI_IS_RTL(fribidi_get_bidi_type(p->codes[i])));
    }
    if (!mixed) {
        return false;
    }
    fribidi_get_bidi_types(p->codes, p->length, types);
    fribidi_get_bracket_types(p->codes, p->length, types, brackets);
    return fribidi_get_par_embedding_levels_ex(types, brackets, p->length, &direction, p->levels) &&
           FRIBIDI_IS_RTL(direction);
}

static void split_into_runs(nf_typesetter *typesetter, paragraph *p, nf_weight weight)
{
    run *last = NULL;
    for (int i = 0; i < p->length; i++) {
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), p->codes[i]);
        int face = nf_fonts_choose(typesetter->fonts, weight, p->codes[i]);
        hb_codepoint_t glyph;
        // An accent or a joiner stays in the font of its letter, if that has it.
        if (last && script == HB_SCRIPT_INHERITED &&
            hb_font_get_nominal_glyph(nf_fonts_shaper(typesetter->fonts, last->face), p->codes[i],
                                      &glyph)) {
            face = last->face;
        }
        if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED) {
            script = last && last->face == face ? last->script : HB_SCRIPT_LATIN;
        }
        if (!last || last->face != face || last->script != script || last->level != p->levels[i]) {
            last = &p->runs[p->run_count++];
            *last = (run){i, 0, face, script, p->levels[i]};
        }
        last->length++;
    }
}

// Rule L2 of the Unicode bidirectional algorithm: from the deepest level out, reverse each stretch.
static void order_runs(paragraph *p)
{
    FriBidiLevel deepest = 0;
    for (int i = 0; i < p->run_count; i++) {
        deepest = NF_MAX(deepest, p->runs[i].level);
    }
    for (FriBidiLevel level = deepest; level > 0; level--) {
        for (int start = 0, end = 0; start < p->run_count; start = ++end) {
            while (end < p->run_count && p->runs[end].level >= level) {
                end++;
            }
            for (int a = start, b = end - 1; a < b; a++, b--) {
                run swapped = p->runs[a];
                p->runs[a] = p->runs[b];
                p->runs[b] = swapped;
            }
        }
    }
}

static void shape_run(nf_typesetter *typesetter, const paragraph *p, const run *r, bool tabular,
                      nf_line *line)
{
    const hb_feature_t same_width = {HB_TAG('t', 'n', 'u', 'm'), 1, HB_FEATURE_GLOBAL_START,
                                     HB_FEATURE_GLOBAL_END};
    hb_buffer_t *buffer = typesetter->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, p->codes, p->length, (unsigned)r->start, r->length);
    hb_buffer_set_direction(buffer, r->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, r->script);
    hb_shape(nf_fonts_shaper(typesetter->fonts, r->face), buffer, &same_width, tabular);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count && line->count < NF_MAX_LINE_GLYPHS; i++) {
        float x = line->width + (float)positions[i].x_offset / NF_FONT_EM;
        line->width += (float)positions[i].x_advance / NF_FONT_EM;
        line->glyphs[line->count++] =
            (nf_glyph){(uint16_t)r->face, (uint16_t)glyphs[i].codepoint, x,
                       (float)-positions[i].y_offset / NF_FONT_EM, line->width};
    }
}

const nf_line *nf_typeset(nf_typesetter *typesetter, const char *text, nf_weight weight,
                          bool tabular)
{
    uint64_t key =
        nf_hash_string(nf_hash_byte(NF_HASH_START, (uint8_t)(2 * weight + tabular)), text);
    nf_line *line = &typesetter->lines[key % CACHED_LINES];
    if (line->key == key) {
        return line;
    }
    paragraph p = {0};
    while (*text && p.length < MAX_CODES) {
        uint32_t code = nf_utf8_next(&text);
        p.codes[p.length++] = code < ' ' ? ' ' : code;
    }
    *line = (nf_line){.key = key, .right_to_left = find_directions(&p)};
    split_into_runs(typesetter, &p, weight);
    order_runs(&p);
    for (int i = 0; i < p.run_count; i++) {
        shape_run(typesetter, &p, &p.runs[i], tabular, line);
    }
    return line;
}
