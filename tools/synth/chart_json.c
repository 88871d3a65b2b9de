#include "chart_json.h"

#include "rows.h"

#include <stdlib.h>

static void write_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            fprintf(out, "\\u%04x", (unsigned)*text);
        } else {
            fputc(*text, out);
        }
    }
}

static void write_string(FILE *out, const char *text)
{
    fputc('"', out);
    write_escaped(out, text);
    fputc('"', out);
}

static void write_file_field(FILE *out, const char *key, const char *stem, const char *ending)
{
    fprintf(out, "  \"%s\": \"", key);
    write_escaped(out, stem);
    fprintf(out, "%s\",\n", ending);
}

// A decimal where that is short and exact, else a fraction such as "4 1/3".
static void write_beats(FILE *out, int ticks)
{
    if (ticks % (TICKS_PER_BEAT / 8) == 0) {
        fprintf(out, "%.10g", (double)ticks / TICKS_PER_BEAT);
        return;
    }
    int whole = ticks / TICKS_PER_BEAT, left = ticks % TICKS_PER_BEAT, common = left;
    while (left % common != 0 || TICKS_PER_BEAT % common != 0) {
        common--;
    }
    fputc('"', out);
    if (whole > 0) {
        fprintf(out, "%d ", whole);
    }
    fprintf(out, "%d/%d\"", left / common, TICKS_PER_BEAT / common);
}

static void write_timeline(FILE *out, const char *name, const char *field, const timeline *line)
{
    if (line->count == 0) {
        return;
    }
    fprintf(out, "  \"%s\": [", name);
    for (int i = 0; i < line->count; i++) {
        fprintf(out, "%s\n    {\"beat\": ", i > 0 ? "," : "");
        write_beats(out, line->changes[i].tick);
        fprintf(out, ", \"%s\": %.10g}", field, line->changes[i].value);
    }
    fputs("\n  ],\n", out);
}

static void write_note(FILE *out, const score *song, const row *in, int lane)
{
    static const char *const types[] = {
        [KIND_ROLL] = "roll", [KIND_LIFT] = "lift", [KIND_MINE] = "mine"};
    kind type = in->lead >> lane & 1 ? in->kind : KIND_TAP;
    int tick = score_swing(song, in->tick);
    fputs("\n        {\"beat\": ", out);
    write_beats(out, tick);
    fprintf(out, ", \"lane\": %d", lane);
    if (type == KIND_HOLD || type == KIND_ROLL) {
        fputs(", \"length\": ", out);
        write_beats(out, score_swing(song, in->end) - tick);
    }
    if (types[type]) {
        fprintf(out, ", \"type\": \"%s\"", types[type]);
    }
    fputc('}', out);
}

static void write_chart(FILE *out, const score *song, const recipe *from)
{
    fputs("\n    {\n      \"difficulty\": ", out);
    write_string(out, from->name);
    fprintf(out, ",\n      \"keys\": %d,\n      \"notes\": [", from->keys);
    chart made = chart_make(song, from);
    const char *separator = "";
    for (int i = 0; i < made.count; i++) {
        for (int lane = 0; lane < from->keys; lane++) {
            if (made.rows[i].lanes >> lane & 1) {
                fputs(separator, out);
                write_note(out, song, &made.rows[i], lane);
                separator = ",";
            }
        }
    }
    free(made.rows);
    fputs("\n      ]\n    }", out);
}

void chart_write_json(FILE *out, const score *song, const char *stem)
{
    fputs("{\n  \"$schema\": \"../schema/notefall.schema.json\",\n", out);
    fputs("  \"format\": 1,\n  \"title\": ", out);
    write_string(out, song->title);
    fputs(",\n  \"artist\": \"" ARTIST "\",\n  \"author\": \"Notefall\",\n", out);
    write_file_field(out, "audio", stem, ".ogg");
    write_file_field(out, "background", stem, ".jpg");
    write_file_field(out, "jacket", stem, "-jacket.jpg");
    fprintf(out, "  \"preview\": %.3f,\n", score_seconds(song, song->preview_tick));
    fprintf(out, "  \"offset\": %g,\n", LEAD_IN_SECONDS);
    if (song->meter != 4) {
        fprintf(out, "  \"meter\": %d,\n", song->meter);
    }
    if (song->tempos.count == 1) {
        fprintf(out, "  \"bpm\": %.10g,\n", song->tempos.changes[0].value);
    } else {
        write_timeline(out, "bpm", "bpm", &song->tempos);
    }
    write_timeline(out, "stops", "seconds", &song->stops);
    write_timeline(out, "scroll", "speed", &song->scrolls);
    fputs("  \"charts\": [", out);
    for (int i = 0; i < song->recipe_count; i++) {
        fputs(i > 0 ? "," : "", out);
        write_chart(out, song, &song->recipes[i]);
    }
    fputs("\n  ]\n}\n", out);
}
