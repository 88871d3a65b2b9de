#include "cli/checkup.h"

#include "audio/extent.h"
#include "cli/excerpt.h"
#include "core/findings.h"
#include "formats/native/read.h"
#include "os/file.h"
#include "store/finder.h"
#include "store/schema_file.h"
#include "store/song_file.h"

// How many of one kind are listed for a file. Notes outside the music have one cause between them.
enum { MOST_ALIKE = 20, MOST_OUTSIDE_MUSIC = 5 };
#define NOWHERE SIZE_MAX
#define READING "reading"

// The file being checked.
typedef struct patient {
    nf_checkup *checkup;
    size_t first_remark;
    const char *path;
    nf_source source; // Its name is the one to show.
    nf_song song;
    nf_finder *finder;
} patient;

// ---- Remarks

static bool same_but_for_numbers(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

// Counts a problem. If there are `most` like it already, it only adds to the last one's tally.
static bool admit(patient *p, nf_severity severity, const char *kind, const char *message,
                  size_t most)
{
    nf_checkup *checkup = p->checkup;
    checkup->counts[severity]++;
    for (size_t i = p->first_remark, alike = 0; i < checkup->remarks.count; i++) {
        nf_remark *other = &checkup->remarks.items[i];
        alike += strcmp(other->kind, kind) == 0 &&
                 (!message || same_but_for_numbers(other->problem.message, message));
        if (alike == most) {
            other->more++;
            return false;
        }
    }
    return true;
}

// Takes the message.
static void list(patient *p, nf_severity severity, const char *kind, nf_location at, char *message)
{
    NF_PUSH(p->checkup->remarks,
            (nf_remark){{severity, nf_string_copy(at.file), at.line, at.column, message},
                        kind,
                        nf_excerpt(&p->source, at.line, at.column),
                        0});
}

static nf_location locate(patient *p, size_t offset)
{
    return offset == NOWHERE ? (nf_location){.file = p->source.name}
                             : nf_source_locate(&p->source, offset);
}

// Takes the message.
static void warn(patient *p, const char *kind, size_t offset, char *message)
{
    if (admit(p, NF_WARNING, kind, NULL, MOST_ALIKE)) {
        list(p, NF_WARNING, kind, locate(p, offset), message);
    } else {
        free(message);
    }
}

static void take_problems(patient *p, nf_problems *problems)
{
    NF_EACH (const nf_problem, problem, problems->list) {
        const bool is_here = p->path && strcmp(problem->file, p->path) == 0;
        const nf_location at = is_here
                                   ? (nf_location){p->source.name, problem->line, problem->column}
                                   : (nf_location){.file = problem->file};
        if (admit(p, problem->severity, READING, problem->message, MOST_ALIKE)) {
            list(p, problem->severity, READING, at, nf_string_copy(problem->message));
        }
    }
    for (nf_severity severity = NF_WARNING; severity <= NF_ERROR; severity++) {
        p->checkup->counts[severity] +=
            NF_MAX(problems->counts[severity], NF_MAX_PROBLEMS) - NF_MAX_PROBLEMS;
    }
    nf_problems_clear(problems);
}

static int by_place(const void *left, const void *right)
{
    const nf_problem *a = &((const nf_remark *)left)->problem;
    const nf_problem *b = &((const nf_remark *)right)->problem;
    return a->line != b->line ? NF_COMPARE(a->line, b->line) : NF_COMPARE(a->column, b->column);
}

// ---- The files that it names

// The model keeps no place for a file's name, so this looks for where it stands as a whole value.
static size_t place_of_name(const patient *p, const char *name)
{
    const char *text = p->source.text.items;
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        if (at > text && strchr("\"':=, \t", at[-1]) && strchr("\"';,\r\n", at[strlen(name)])) {
            return (size_t)(at - text);
        }
    }
    return NOWHERE;
}

// Whether an earlier chart names the same file, which has then been looked for already.
static bool is_repeat(const patient *p, const nf_chart *chart, nf_chart_field field)
{
    for (const nf_chart *other = chart; other > p->song.items;) {
        if (strcmp(nf_chart_text(--other, field), nf_chart_text(chart, field)) == 0) {
            return true;
        }
    }
    return false;
}

static void look_for(patient *p, const char *kind, const char *what, const char *name,
                     nf_media media)
{
    char *path = nf_finder_find(p->finder, name, media);
    if (!path && *name && admit(p, NF_WARNING, kind, NULL, MOST_ALIKE)) {
        list(p, NF_WARNING, kind, locate(p, place_of_name(p, name)),
             nf_string_printf(
                 "the %s \"%s\" was not found; its name is relative to the chart's folder", what,
                 name));
    }
    free(path);
}

static void check_extras(patient *p, const nf_chart *chart)
{
    if (!is_repeat(p, chart, NF_BACKGROUND)) {
        look_for(p, "missing-file", "picture", nf_chart_text(chart, NF_BACKGROUND),
                 NF_MEDIA_PICTURE);
    }
    if (!is_repeat(p, chart, NF_PREVIEW_AUDIO)) {
        look_for(p, "missing-file", "preview", nf_chart_text(chart, NF_PREVIEW_AUDIO),
                 NF_MEDIA_AUDIO);
    }
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Only those that a cue plays, and each once.
static void check_sounds(patient *p)
{
    NF_ARRAY(const char *) names = {0};
    NF_EACH (const nf_chart, chart, p->song) {
        NF_EACH (const nf_cue, cue, chart->cues) {
            NF_PUSH(names, chart->sounds.items[cue->sound].file);
        }
    }
    NF_SORT(names, alphabetically);
    for (size_t i = 0; i < names.count; i++) {
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0) {
            look_for(p, "missing-sound", "sound", names.items[i], NF_MEDIA_AUDIO);
        }
    }
    free(names.items);
}

// NULL if it has none that can be found. The caller frees it.
static char *find_music(const patient *p, const nf_chart *chart)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    return *name || chart->cues.count == 0 ? nf_finder_music(p->finder, name) : NULL;
}

static int64_t length_of(nf_checkup *checkup, const char *path, nf_mp3_start mp3_start,
                         nf_problems *problems)
{
    if (checkup->last_music.path && strcmp(checkup->last_music.path, path) == 0 &&
        checkup->last_music.mp3_start == mp3_start) {
        return checkup->last_music.length_us;
    }
    if (!nf_audio_length(path, mp3_start, &checkup->last_music.length_us, problems)) {
        return NF_UNKNOWN_LENGTH;
    }
    free(checkup->last_music.path);
    checkup->last_music.path = nf_string_copy(path);
    checkup->last_music.mp3_start = mp3_start;
    return checkup->last_music.length_us;
}

// Returns the music's length, or NF_UNKNOWN_LENGTH.
static int64_t check_music(patient *p, const nf_chart *chart, bool is_whole)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    const bool is_news = !is_repeat(p, chart, NF_AUDIO);
    char *path = find_music(p, chart);
    nf_problems said = {0};
    const int64_t length_us =
        path ? length_of(p->checkup, path, chart->mp3_start, &said) : NF_UNKNOWN_LENGTH;
    if (is_news && said.list.count > 0) {
        warn(p, "bad-audio", place_of_name(p, name),
             nf_string_printf("\"%s\" cannot be played: %s", name,
                              nf_problems_worst(&said)->message));
    } else if (is_news && !path && *name) {
        look_for(p, "missing-audio", "audio file", name, NF_MEDIA_AUDIO);
    } else if (is_news && !path && is_whole && chart->cues.count == 0) {
        warn(p, "missing-audio", NOWHERE,
             nf_string_copy("the chart names no audio file, so it will be silent"));
    }
    nf_problems_clear(&said);
    free(path);
    // A song that is mostly keysounds goes on without its music file.
    return chart->cues.count > chart->notes.count / 2 ? NF_UNKNOWN_LENGTH : length_us;
}

// ---- The notes

static int by_source(const void *left, const void *right)
{
    const nf_finding *a = left;
    const nf_finding *b = right;
    return a->source != b->source ? NF_COMPARE(a->source, b->source) : NF_COMPARE(a->kind, b->kind);
}

// Our own reader has spoken already of notes that touch or overlap.
static bool is_readers_business(const patient *p, const nf_finding *finding)
{
    return finding->amount_us <= 0 && nf_format_for(p->path)->read == nf_native_read;
}

static void report_findings(patient *p, nf_findings findings)
{
    NF_SORT(findings, by_source); // Charts may share a list of notes.
    NF_EACH (const nf_finding, finding, findings) {
        const char *kind = nf_finding_kind_names[finding->kind];
        const bool is_outside =
            finding->kind == NF_FINDING_BEFORE_MUSIC || finding->kind == NF_FINDING_PAST_MUSIC;
        if ((finding == findings.items || by_source(finding - 1, finding) != 0) &&
            !is_readers_business(p, finding) &&
            admit(p, NF_WARNING, kind, NULL, is_outside ? MOST_OUTSIDE_MUSIC : MOST_ALIKE)) {
            nf_text message = {0};
            nf_finding_describe(finding, &message);
            list(p, NF_WARNING, kind, locate(p, finding->source), message.items);
        }
    }
}

// A chart that is not whole has lost the notes that were wrong.
static void check_charts(patient *p, bool is_whole)
{
    nf_findings all = {0};
    NF_EACH (const nf_chart, chart, p->song) {
        nf_findings findings = nf_findings_of(chart, check_music(p, chart, is_whole));
        NF_EACH (const nf_finding, finding, findings) {
            NF_PUSH(all, *finding);
        }
        free(findings.items);
        check_extras(p, chart);
        if (is_whole && chart->notes.count == 0) {
            warn(p, "no-notes", NOWHERE,
                 nf_string_printf("chart %td has no notes yet", chart - p->song.items + 1));
        }
    }
    check_sounds(p);
    report_findings(p, all);
    free(all.items);
}

// ---- Sync

// NOWHERE unless there is just one.
static size_t place_of_offset(const patient *p)
{
    const char *key = nf_format_for(p->path)->read == nf_native_read ? "\"offset\"" : "#OFFSET";
    size_t place = NOWHERE;
    int count = 0;
    for (const char *at = p->source.text.items; (at = strchr(at, *key)); at++) {
        if (nf_starts_with_nocase(at, key)) {
            place = (size_t)(at - p->source.text.items);
            count++;
        }
    }
    return count == 1 ? place : NOWHERE;
}

static void check_sync(patient *p)
{
    bool *done = nf_alloc(p->song.count, sizeof *done);
    bool skipped = false;
    for (size_t i = 0; i < p->song.count; i++) {
        char *music = done[i] ? NULL : find_music(p, &p->song.items[i]);
        nf_sync_report report;
        if (music && nf_sync_report_make(p->path, &p->song, i, music, done, &report)) {
            report.file = nf_string_copy(p->source.name);
            NF_PUSH(p->checkup->syncs, report);
            if (!nf_sync_report_is_good(&report)) {
                warn(p, "sync", report.has_offset ? place_of_offset(p) : NOWHERE,
                     nf_string_copy(report.verdict));
            }
        } else if (music || !done[i]) {
            skipped = true;
        }
        free(music);
    }
    if (skipped) {
        warn(p, "sync", NOWHERE,
             nf_string_copy("the sync cannot be measured without a music file"));
    }
    free(done);
}

// ---- The file

static void examine(patient *p, const nf_text *bytes, bool was_named)
{
    const nf_format *format = nf_format_for(p->path);
    nf_problems said = {0};
    p->source =
        (format->is_legacy ? nf_source_open_legacy : nf_source_open)(p->source.name, bytes, &said);
    nf_problems_clear(&said); // The reader will say it again.
    const nf_verdict verdict = nf_song_parse(p->path, bytes, (nf_reading){0}, &p->song, &said);
    if (verdict == NF_FOREIGN && (!was_named || nf_is_schema_file(p->path))) {
        nf_problems_clear(&said);
        return;
    }
    p->checkup->files++;
    take_problems(p, &said);
    // Our own reader goes on past an error, and what it leaves is worth a look.
    if (verdict == NF_READ || format->read == nf_native_read) {
        check_charts(p, verdict == NF_READ);
    }
    if (verdict == NF_READ && p->checkup->with_sync) {
        check_sync(p);
    }
}

void nf_checkup_file(nf_checkup *checkup, const char *path, const char *name, bool was_named)
{
    patient p = {checkup, checkup->remarks.count, path, {.name = name},
                 {0},     nf_finder_create(path)};
    nf_text bytes = {0};
    nf_problems said = {0};
    if (nf_is_named_like(path, NF_MEDIA_AUDIO)) {
        nf_fail(&said, path, NF_SOUND_IS_NO_CHART);
    } else if (nf_file_read(path, NF_MAX_CHART_MIB, &bytes, &said)) {
        examine(&p, &bytes, was_named);
    }
    checkup->files += said.list.count > 0;
    take_problems(&p, &said);
    if (checkup->remarks.count > p.first_remark) {
        nf_sort(checkup->remarks.items + p.first_remark, checkup->remarks.count - p.first_remark,
                sizeof(nf_remark), by_place);
    }
    nf_finder_destroy(p.finder);
    nf_song_free(&p.song);
    nf_source_close(&p.source);
    free(bytes.items);
}

void nf_checkup_take(nf_checkup *checkup, nf_problems *problems)
{
    take_problems(&(patient){.checkup = checkup, .first_remark = checkup->remarks.count}, problems);
}

void nf_checkup_free(nf_checkup *checkup)
{
    NF_EACH (nf_remark, remark, checkup->remarks) {
        free(remark->problem.file);
        free(remark->problem.message);
        free(remark->excerpt);
    }
    NF_EACH (nf_sync_report, report, checkup->syncs) {
        free(report->file);
        free(report->charts.items);
        free(report->verdict);
    }
    free(checkup->remarks.items);
    free(checkup->syncs.items);
    free(checkup->last_music.path);
}
