// The JSON chart loader: notes pasted from the clipboard.
#include "formats/json/read.h"
#include "formats/json/reader.h"

// Lines cut from the middle of a list have no brackets, and may begin or end with a comma.
static nf_text as_list(const nf_text *text)
{
    const char *start = text->count ? text->items : "";
    const size_t blanks = strspn(start, " \t\r\n");
    const bool is_bare = start[blanks] != '[';
    nf_text list = {0};
    nf_text_add(&list, is_bare ? "[" : "");
    nf_text_add_bytes(&list, start, text->count);
    nf_text_add(&list, is_bare ? "\n]" : "");
    if (start[blanks] == ',') {
        list.items[1 + blanks] = ' ';
    }
    return list;
}

// A chart with the same keys, tempo and groups, but no notes or sounds.
static nf_chart empty_chart_like(const nf_chart *chart)
{
    nf_chart blank = nf_chart_make();
    blank.keys = chart->keys;
    blank.offset_us = chart->offset_us;
    blank.tempo = chart->tempo;
    NF_CLONE_ITEMS(blank.tempo);
    while (blank.groups.count < chart->groups.count) {
        NF_PUSH(blank.groups, (nf_scroll_group){0});
    }
    return blank;
}

bool nf_json_chart_read_notes(const nf_text *text, const nf_chart *chart, nf_notes *out,
                              nf_problems *problems)
{
    nf_text list = as_list(text);
    nf_chart blank = empty_chart_like(chart);
    nf_chart_parser in = {.json = nf_json_open("clipboard", &list, problems),
                          .chart = &blank,
                          .bpm_given = chart->tempo.count > 0};
    nf_read_notes(&in, in.json.root, NULL);
    if (in.json.source.errors == 0 && blank.notes.count == 0) {
        nf_source_error(&in.json.source, 0, "there are no notes here");
    }
    const bool ok = nf_json_close(&in.json);
    *out = (nf_notes){0};
    for (size_t i = 0; ok && i < blank.notes.count; i++) {
        NF_PUSH(*out, blank.notes.items[i]);
        NF_LAST(*out).source = 0;
    }
    nf_chart_free(&blank);
    free(list.items);
    return ok;
}
