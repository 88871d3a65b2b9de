#include "fuzz/targets.h"

#include "audio/decoder.h"
#include "audio/mp3_start.h"
#include "audio/tags.h"
#include "base/utf8.h"
#include "chart/modifiers.h"
#include "files/archive.h"
#include "formats/bms/table.h"
#include "formats/formats.h"
#include "formats/journal/journal.h"
#include "formats/json/read.h"
#include "formats/json/write.h"
#include "formats/osu_collection/osu_collection.h"
#include "formats/osu_replay/osu_replay.h"
#include "formats/osu_skin/translate.h"
#include "formats/replay/replay.h"
#include "formats/ruleset/ruleset_json.h"
#include "formats/skin/read.h"
#include "formats/stepmania/crs.h"
#include "fuzz/invariants.h"
#include "fuzz/online.h"
#include "judge/autoplay.h"
#include "judge/builtin_rulesets.h"
#include "os/file.h"
#include "os/path.h"
#include "os/system.h"
#include "os/tree.h"
#include "store/settings/settings_json.h"
#include "support/osu_files.h"

// For the readers that need a chart: every type of note, a chord, a stop and a group.
static nf_song sample_song(void)
{
    nf_text text = {0};
    nf_text_add(&text, "{\"audio\": \"a.ogg\", \"bpm\": 240, \"groups\": [{}],"
                       " \"stops\": [{\"beat\": 3, \"seconds\": 0.1}],"
                       " \"notes\": [{\"beat\": 4, \"step\": 0.5, \"rows\":"
                       " [\"xx..\", \"x[.*\", \"^.{.\", \"*]..\", \".x.x\", \"x.]^\"]}]}");
    nf_song song = {0};
    require(nf_json_chart_read(&(nf_import){.name = "sample.json", .bytes = &text}, &song) ==
            NF_READ_OK);
    free(text.items);
    return song;
}

// ---- Charts

// An .osu file stands in for its own storyboard.
static bool read_itself(const nf_import *import, const char *extension, nf_text *out)
{
    (void)extension;
    nf_text_add_bytes(out, import->bytes->items, import->bytes->count);
    return true;
}

static void fuzz_chart(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_song song = {0};
    const nf_import import = {name, bytes, 1, bytes->count % 8 == 0, read_itself, &problems, 0};
    const bool ok = nf_format_of(name)->read(&import, &song) == NF_READ_OK;
    require_explained(ok, &problems);
    if (ok) {
        require_usable(&song);
    }
    nf_song_free(&song);
}

static void fuzz_clipboard(const char *name, const nf_text *bytes)
{
    (void)name;
    nf_problems problems = {0};
    nf_edit_buffer buffer = {.song = sample_song()};
    nf_edit paste = {.kind = NF_EDIT_NOTES};
    const bool ok = nf_json_chart_read_notes(bytes, buffer.song.items, &paste.added, &problems);
    require_explained(ok, &problems);
    if (ok && !nf_edit_buffer_apply(&buffer, &paste)) {
        nf_text copied = nf_json_chart_write_notes(buffer.song.items, &paste.added);
        nf_notes again;
        require_read_back(nf_json_chart_read_notes(&copied, buffer.song.items, &again, &problems),
                          &copied, &problems);
        require(again.count == paste.added.count);
        require_saved(&buffer.song);
        free(again.items);
        free(copied.items);
    }
    free(paste.added.items);
    nf_edit_buffer_free(&buffer);
}

static void fuzz_journal(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_recovery recovery;
    const bool ok = nf_journal_replay(name, bytes, &recovery, &problems);
    require_explained(ok, &problems);
    if (ok) {
        require(recovery.whole_bytes <= bytes->count);
        require_saved(&recovery.buffer.song);
        while (!nf_edit_buffer_apply(&recovery.buffer, &(nf_edit){.kind = NF_EDIT_UNDO})) {
        }
        require_saved(&recovery.buffer.song);
    }
    nf_recovery_free(&recovery);
}

// A form feed parts the header from the data file.
static void fuzz_bms_table(const char *name, const nf_text *bytes)
{
    const size_t header_size = strcspn(bytes->items, "\f");
    const size_t data_start = NF_MIN(header_size + 1, bytes->count);
    nf_text header = {0}, data = {0};
    nf_text_add_bytes(&header, bytes->items, header_size);
    nf_text_add_bytes(&data, bytes->items + data_start, bytes->count - data_start);
    nf_problems problems = {0};
    char *data_name = nf_bms_table_data_name(name, &header, &problems);
    require_explained(data_name, &problems);
    require(!data_name || (*data_name && *data_name != '/' && !strstr(data_name, "../")));
    nf_bms_table table;
    require_explained(nf_bms_table_read(name, &header, "data.json", &data, &table, &problems),
                      &problems);
    NF_EACH (const nf_bms_table_entry, entry, table.entries) {
        require(*entry->level && (strlen(entry->md5) == 32 || strlen(entry->sha256) == 64));
    }
    nf_bms_table_free(&table);
    free(data_name);
    free(data.items);
    free(header.items);
}

static void fuzz_crs(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_crs crs;
    const bool ok = nf_crs_read(name, bytes, &crs, &problems);
    require_explained(ok, &problems);
    require(ok == (crs.entries.count > 0) && crs.pass_mark >= 0 && crs.pass_mark <= 100);
    NF_EACH (const nf_crs_entry, entry, crs.entries) {
        require(*entry->song && !strpbrk(entry->song, "/\\"));
    }
    nf_crs_free(&crs);
}

// ---- Judging

static void fuzz_ruleset(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_play_options options = nf_play_options_default();
    nf_json json = nf_json_open(name, bytes, &problems);
    const bool ok = json.root && nf_ruleset_read(&json, json.root, &options.rules);
    nf_json_close(&json);
    require_explained(ok, &problems);
    if (!ok) {
        return;
    }
    snprintf(options.rules.name, sizeof options.rules.name, "own");
    options.rate = NF_MIN_RATE * (double)(1 + bytes->count % 4);
    nf_song song = sample_song();
    nf_inputs inputs = nf_autoplay(song.items, &options);
    require_judged(song.items, &options, &inputs);
    for (size_t i = 0; i < inputs.count; i++) { // The same, with timing errors.
        inputs.items[i].time_us += ((int64_t)((i + bytes->count) * 7 % 11) - 5) * 35 * NF_MS;
    }
    nf_inputs_sort(&inputs);
    require_judged(song.items, &options, &inputs);
    free(inputs.items);
    nf_song_free(&song);
}

static void fuzz_replay(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_song song = sample_song();
    nf_replay replay;
    const bool ok = nf_replay_read(name, bytes, &replay, &problems) &&
                    nf_replay_fits(&replay, song.items, &problems);
    require_explained(ok, &problems);
    if (ok && (!replay.ruleset || nf_ruleset_built_in(replay.ruleset, -1, &replay.options.rules))) {
        nf_chart_modify(song.items, replay.options.modifiers, replay.options.seed);
        require_judged(song.items, &replay.options, &replay.inputs);
    }
    nf_replay_free(&replay);
    nf_song_free(&song);
}

// ---- osu!'s replays and collections

static void fuzz_osr(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_song song = sample_song();
    nf_osu_replay replay;
    nf_play_options options;
    const bool ok = nf_osu_replay_read(name, bytes, &replay, &problems) &&
                    nf_osu_replay_options(&replay, song.items, &options, &problems);
    require_explained(ok, &problems);
    if (ok) {
        nf_inputs inputs = nf_osu_replay_inputs(&replay, song.items);
        nf_chart_modify(song.items, options.modifiers, options.seed);
        require_judged(song.items, &options, &inputs);
        free(inputs.items);
    }
    nf_osu_replay_free(&replay);
    nf_song_free(&song);
}

// The fuzzer cannot see into LZMA, so these two pack their input for it.
static void fuzz_osr_frames(const char *name, const nf_text *bytes)
{
    const uint32_t score_v2 = (uint32_t)(bytes->count % 2) << 29;
    nf_text file = osr_file((osr_spec){.frames = bytes->items, .mods = score_v2});
    fuzz_osr(name, &file);
    free(file.items);
}

static void fuzz_osr_mods(const char *name, const nf_text *bytes)
{
    nf_text file = osr_file((osr_spec){.frames = "1000|3|0|0", .lazer_json = bytes->items});
    fuzz_osr(name, &file);
    free(file.items);
}

static void fuzz_collection(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_osu_collections collections;
    require_explained(nf_osu_collections_read(name, bytes, &collections, &problems), &problems);
    NF_EACH (const nf_osu_collection, collection, collections) {
        const size_t size = strlen(collection->name);
        require(nf_utf8_valid_prefix(collection->name, size) == size);
    }
    nf_osu_collections_free(&collections);
}

// ---- Settings and skins

// What could be read of a damaged file is kept, so it too must survive being saved.
static void fuzz_settings(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_settings settings, again;
    nf_settings_reset(&settings);
    nf_settings_reset(&again);
    require_explained(nf_settings_read(name, bytes, &settings, &problems), &problems);
    nf_text saved = nf_settings_write(&settings);
    const bool ok = nf_settings_read(name, &saved, &again, &problems);
    nf_text saved_again = nf_settings_write(&again);
    require_read_back(ok && strcmp(saved.items, saved_again.items) == 0, &saved, &problems);
    free(saved_again.items);
    free(saved.items);
}

// A picture's size follows from the length of its name, which is then also its number.
static nf_sprite_frame picture_numbered(int number)
{
    static const int sides[] = {1, 3, 64, 192, 768, 8192};
    return (nf_sprite_frame){number, .w = sides[number % 6], .h = sides[number / 2 % 6]};
}

static char *open_picture(void *context, const char *name, nf_sprite_frame *out)
{
    (void)context;
    *out = picture_numbered((int)strlen(name));
    return strlen(name) % 7 == 0 ? nf_string_copy("there is no such picture") : NULL;
}

static void require_drawable(const nf_skin_spec *spec, const nf_sprite *sprite)
{
    if (sprite->frames == 0) {
        return;
    }
    require(sprite->frames > 0 && sprite->frames <= NF_MAX_SPRITE_FRAMES);
    require(sprite->first >= 0 && (size_t)sprite->first + sprite->frames <= spec->frames.count);
    require(sprite->frames == 1 || sprite->beats > 0 || sprite->seconds > 0);
    require(isfinite(sprite->width + sprite->height + sprite->y + sprite->scale));
}

static void require_valid_skin(const nf_skin_spec *spec)
{
    NF_EACH (const nf_sprite_frame, frame, spec->frames) {
        const nf_sprite_frame whole = picture_numbered(frame->picture);
        require(frame->x >= 0 && frame->w > 0 && frame->x + frame->w <= whole.w);
        require(frame->y >= 0 && frame->h > 0 && frame->y + frame->h <= whole.h);
    }
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        const nf_skin_variant *variant = &spec->variants[keys];
        require(variant->lane_color_count <= NF_MAX_KEYS && variant->turn_count <= NF_MAX_KEYS);
        require(variant->snap_color_count <= NF_SNAP_COLORS);
        for (int i = 0; i < NF_STAGE_PICTURES; i++) {
            require_drawable(spec, &variant->stage.pictures[i]);
        }
        for (int part = 0; part < NF_PARTS; part++) {
            for (int i = 0; i < variant->parts[part].count; i++) {
                require_drawable(spec, &variant->parts[part].items[i]);
            }
        }
    }
    for (int use = 0; use < NF_FONT_USES; use++) {
        for (size_t i = 0; i < NF_COUNT(spec->fonts[use].glyphs); i++) {
            require_drawable(spec, &spec->fonts[use].glyphs[i]);
        }
    }
    require_drawable(spec, &spec->life_bar.back);
    require_drawable(spec, &spec->life_bar.fill);
    for (int grade = 0; grade < spec->grade_count; grade++) {
        require_drawable(spec, &spec->grades[grade].sprite);
    }
    for (int move = 0; move < NF_DANCER_MOVES; move++) {
        require_drawable(spec, &spec->dancer[move]);
    }
}

static bool load_skin(const char *name, const nf_text *bytes, nf_problems *problems)
{
    nf_skin_spec *spec = NF_NEW(nf_skin_spec);
    const nf_skin_import import = {name, bytes, open_picture, .problems = problems};
    const bool ok = nf_skin_read(&import, spec);
    if (ok) {
        require_valid_skin(spec);
    }
    free(spec->frames.items);
    free(spec);
    return ok;
}

static void fuzz_skin(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    require_explained(load_skin(name, bytes, &problems), &problems);
}

// Which files there are goes by a name's first letter: h has a double-size one, a has two frames
// and z has frames without end. Of osu!'s usual names there is only one.
static nf_osu_picture find_picture(void *context, const char *name)
{
    const char *dash = strrchr(name, '-');
    const bool has_frame = *name == 'z' || (*name == 'a' && dash && dash[1] < '2');
    if (strcmp(name, "mania-note1.png") != 0 &&
        ((dash && !has_frame) || (strchr(name, '@') && *name != 'h'))) {
        return (nf_osu_picture){0};
    }
    nf_sprite_frame whole;
    char *refusal = open_picture(context, name, &whole);
    return (nf_osu_picture){nf_string_copy(name), refusal, whole.w, whole.h, whole.margins};
}

// The translation leaves the reader of skin.json nothing to report.
static void fuzz_skin_ini(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_text json = {0};
    const bool ok = nf_osu_skin_translate(
        &(nf_osu_skin_import){name, bytes, find_picture, .problems = &problems}, &json);
    require_explained(ok, &problems);
    if (ok) {
        require_read_back(load_skin("skin.json", &json, &problems) && problems.list.count == 0,
                          &json, &problems);
    }
    free(json.items);
}

// ---- Readers that want a file

// Alone in a new temporary folder. It is not flushed to the disk, which would take most of the
// time.
static char *write_temporary(const char *name, const nf_text *bytes)
{
    char *parent = nf_system_temporary_folder();
    char *prefix = nf_path_join(parent, "notefall-fuzz-");
    char *folder = nf_system_create_private_folder(prefix, NULL);
    require(folder);
    free(prefix);
    free(parent);
    char *path = nf_path_join(folder, name);
    FILE *file = nf_stream_create(path, NULL);
    require(file && fwrite(bytes->items, 1, bytes->count, file) == bytes->count);
    require(fclose(file) == 0);
    free(folder);
    return path;
}

static void delete_temporary(char *path)
{
    char *folder = nf_path_folder(path);
    nf_tree_delete(folder);
    free(folder);
    free(path);
}

static size_t count_entries(const char *folder)
{
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    const size_t count = names.count;
    nf_strings_free(&names);
    return count;
}

// It leaves one whole folder among the songs or nothing, and nothing anywhere else.
static void fuzz_archive(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    char *path = write_temporary(name, bytes);
    char *folder = nf_path_folder(path);
    char *songs = nf_path_join(folder, "songs");
    require(nf_folder_create(songs, NULL));
    char *unpacked = nf_archive_unpack(path, songs, NULL, &problems);
    require_explained(unpacked, &problems);
    require(count_entries(songs) == (unpacked != NULL));
    require(count_entries(folder) == 2);
    free(unpacked);
    free(songs);
    free(folder);
    delete_temporary(path);
}

// Libraries do the decoding. Ours are the choice among them, an MP3's lead, and an Ogg's positions.
static void fuzz_audio(const char *name, const nf_text *bytes)
{
    char *path = write_temporary(name, bytes);
    nf_song song = sample_song();
    nf_chart_set_title_from_tags(song.items, path);
    require_saved(&song);
    require(llabs(nf_audio_lead_us(path, NF_MP3_STEPMANIA)) < NF_MAX_TIME_US);
    nf_decoder *decoder = nf_decoder_open(path, NF_MP3_GAPLESS, NULL, NULL);
    if (decoder) {
        nf_frame frames[4096];
        nf_decoder_seek(decoder, (int64_t)bytes->count);
        for (int i = 0; i < 16 && nf_decoder_read(decoder, frames, NF_COUNT(frames)) > 0; i++) {
            require(isfinite(frames[0].left));
        }
        nf_decoder_close(decoder);
    }
    nf_song_free(&song);
    delete_temporary(path);
}

// ---- The table

const fuzz_target fuzz_targets[] = {
    {"json", "song.json", fuzz_chart},
    {"osu", "song.osu", fuzz_chart},
    {"sm", "song.sm", fuzz_chart},
    {"ssc", "song.ssc", fuzz_chart},
    {"dwi", "song.dwi", fuzz_chart},
    {"qua", "song.qua", fuzz_chart},
    {"bms", "song.bms", fuzz_chart},
    {"mc", "song.mc", fuzz_chart},
    {"bmson", "song.bmson", fuzz_chart},
    {"bms-table", "header.json", fuzz_bms_table},
    {"crs", "course.crs", fuzz_crs},
    {"clipboard", "clipboard", fuzz_clipboard},
    {"journal", "song.journal", fuzz_journal},
    {"ruleset", "own.json", fuzz_ruleset},
    {"replay", "replay.json", fuzz_replay},
    {"osr", "play.osr", fuzz_osr},
    {"osr-frames", "play.osr", fuzz_osr_frames},
    {"osr-mods", "play.osr", fuzz_osr_mods},
    {"collection", "collection.db", fuzz_collection},
    {"settings", "settings.json", fuzz_settings},
    {"skin", "skin.json", fuzz_skin},
    {"skin-ini", "skin.ini", fuzz_skin_ini},
    {"archive", "pack.zip", fuzz_archive},
    {"audio", "song.mp3", fuzz_audio},
    {"play-message", "request", fuzz_play_message},
    {"room-syncs", "request", fuzz_room_syncs},
    {"requests", "request", fuzz_requests},
    {"reply", "reply", fuzz_reply},
    {0},
};

void fuzz_run(const fuzz_target *target, const void *data, size_t size)
{
    // As nf_file_read gives it, but with no room to spare, so that ASan sees any read past the NUL.
    nf_text bytes = {nf_alloc(size + 1, 1), size, size + 1};
    memcpy(bytes.items, size ? data : "", size);
    target->run(target->file_name, &bytes);
    free(bytes.items);
}
