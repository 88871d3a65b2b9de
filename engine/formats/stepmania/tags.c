#include "formats/stepmania/tags.h"

const char *const nf_sm_tag_names[] = {
    "VERSION",   "TITLE",          "SUBTITLE",     "ARTIST",      "TITLETRANSLIT", "ARTISTTRANSLIT",
    "CREDIT",    "MUSIC",          "PREVIEW",      "BACKGROUND",  "BANNER",        "JACKET",
    "GENRE",     "SAMPLESTART",    "SAMPLELENGTH", "KEYSOUNDS",   "BGCHANGES",     "OFFSET",
    "BPMS",      "STOPS",          "DELAYS",       "WARPS",       "FAKES",         "SCROLLS",
    "SPEEDS",    "TIMESIGNATURES", "TICKCOUNTS",   "COMBOS",      "LABELS",        "NOTEDATA",
    "STEPSTYPE", "DIFFICULTY",     "CHARTNAME",    "DESCRIPTION", "METER",         "NOTES",
    NULL};

_Static_assert(NF_COUNT(nf_sm_tag_names) == NF_SM_NOTES + 2, "every tag of a simfile has a name");

static int tag_named(const char *name)
{
    if (nf_equal_nocase(name, "FREEZES")) {
        return NF_SM_STOPS;
    }
    if (nf_equal_nocase(name, "ANIMATIONS") || nf_equal_nocase(name, "BGCHANGES1")) {
        return NF_SM_BGCHANGES;
    }
    return nf_equal_nocase(name, "NOTES2") ? NF_SM_NOTES : nf_word_index(name, nf_sm_tag_names);
}

// An .sm chart is one record, which holds what an .ssc spreads over several.
static void add_sm_chart(nf_source *source, const nf_sm_record *record, nf_sm_outline *outline)
{
    enum { TYPE, DESCRIPTION, DIFFICULTY, METER, RADAR, ROWS };
    if (!record->fields[ROWS].start) {
        nf_source_warn(source, nf_sm_offset(source, record->name.start),
                       "this chart is left out, as it lacks some of its six fields: "
                       "type:description:difficulty:meter:radar:rows");
        return;
    }
    nf_sm_tags chart = {.of = {[NF_SM_STEPSTYPE] = record->fields[TYPE],
                               [NF_SM_CREDIT] = record->fields[DESCRIPTION],
                               [NF_SM_DESCRIPTION] = record->fields[DESCRIPTION],
                               [NF_SM_DIFFICULTY] = record->fields[DIFFICULTY],
                               [NF_SM_METER] = record->fields[METER],
                               [NF_SM_NOTES] = record->fields[ROWS]}};
    // StepMania trims this field, so a comma at its start ends no measure.
    chart.of[NF_SM_NOTES].start = nf_sm_skip_blank(chart.of[NF_SM_NOTES]);
    NF_PUSH(outline->charts, chart);
}

// `open` is the .ssc chart between its #NOTEDATA and its #NOTES, if there is one.
static void store_record(nf_source *source, nf_sm_tag tag, const nf_sm_record *record,
                         nf_sm_tags *open, nf_sm_outline *outline)
{
    bool in_chart = open->of[NF_SM_NOTEDATA].start != NULL;
    if (tag == NF_SM_NOTEDATA) {
        *open = (nf_sm_tags){.of[NF_SM_NOTEDATA] = record->value};
    } else if (tag != NF_SM_NOTES) {
        (in_chart ? open : &outline->song)->of[tag] = record->value;
    } else if (in_chart) {
        open->of[NF_SM_NOTES] = record->value;
        NF_PUSH(outline->charts, *open);
        *open = (nf_sm_tags){0};
    } else {
        add_sm_chart(source, record, outline);
    }
}

bool nf_sm_read_outline(nf_source *source, nf_sm_outline *outline)
{
    nf_sm_span text = nf_sm_whole_text(&source->text, false);
    nf_text name = {0};
    nf_sm_tags open = {0};
    bool any_known = false;
    for (nf_sm_record record;
         outline->charts.count <= NF_SM_MAX_CHARTS && nf_sm_next_record(&text, &record);) {
        int tag = tag_named(nf_sm_text(record.name, &name));
        if (tag >= 0) {
            store_record(source, (nf_sm_tag)tag, &record, &open, outline);
            any_known = true;
        }
    }
    free(name.items);
    if (outline->charts.count > NF_SM_MAX_CHARTS) {
        return nf_source_error(source, nf_sm_offset(source, text.start),
                               "the file has more charts than the limit of 1,000");
    }
    return any_known ||
           nf_source_error(source, 0, "this is not a simfile: it has no #TITLE, #BPMS or #NOTES");
}
