#include "store/history/osu_replays.h"

#include "base/hash.h"
#include "chart/modifiers.h"
#include "files/song_file.h"
#include "formats/osu_replay/osu_replay.h"
#include "os/file.h"
#include "store/library/catalog.h"
#include "store/library/index.h"
#include "store/scores/scores.h"

enum { BATCH_PLAYS = 100 };

typedef struct importer {
    nf_player_db scores;
    nf_db *index;
    nf_score_rows batch;
    nf_imported *out;
} importer;

// The caller frees it. NULL if there is none.
static char *find_chart_file(nf_db *index, const nf_md5 *md5)
{
    char *path = NULL;
    sqlite3_stmt *row =
        nf_db_query(index, "SELECT path FROM charts WHERE md5 = ? AND md5 != 0 LIMIT 1", "i",
                    (int64_t)nf_md5_prefix(md5->hex));
    while (nf_db_next(index, row)) {
        path = nf_string_copy(nf_db_text(row, 0));
    }
    return path;
}

// osu! keeps one play both in Data/r and, once exported, in Replays.
static int64_t identity_of(const nf_osu_replay *replay)
{
    uint64_t hash = nf_hash_string(NF_HASH_START, replay->chart_md5.hex);
    hash = nf_hash_string(nf_hash_integer(hash, replay->unix_time), replay->player);
    NF_EACH (const nf_input, input, replay->inputs) {
        hash = nf_hash_byte(nf_hash_integer(hash, input->time_us), input->lane);
    }
    return (int64_t)hash;
}

static void count_name(nf_imported *out, const char *name)
{
    nf_string_map_add(&out->names, name, 0);
    const size_t count = ++*nf_string_map_find(&out->names, name);
    if (!out->player || count > *nf_string_map_find(&out->names, out->player)) {
        free(out->player);
        out->player = nf_string_copy(name);
    }
}

static bool judge(importer *in, const nf_osu_replay *replay, nf_chart *chart, nf_problems *problems)
{
    nf_play_options options;
    if (!nf_osu_replay_options(replay, chart, &options, problems)) {
        return false;
    }
    nf_inputs inputs = nf_osu_replay_inputs(replay, chart);
    nf_chart_modify(chart, options.modifiers, options.seed);
    nf_play play = nf_play_replay(chart, &options, &inputs);
    const int64_t file_time = nf_file_stat(replay->file).modified_ns / 1000000000;
    nf_saved_play summary =
        nf_saved_play_of(&play, replay->unix_time ? replay->unix_time : file_time);
    summary.id = identity_of(replay);
    nf_saved_play_set_imported(&summary, replay->player);
    count_name(in->out, summary.player);
    NF_PUSH(in->batch, nf_score_row_of(&play, &summary));
    nf_play_free(&play);
    free(inputs.items);
    return true;
}

static bool import_replay(importer *in, const nf_osu_replay *replay, bool is_alone,
                          nf_problems *problems)
{
    if (replay->is_auto) {
        return nf_fail(problems, replay->file, "osu! played this itself, so it is no score");
    }
    char *path = find_chart_file(in->index, &replay->chart_md5);
    if (!path) {
        in->out->without_chart++;
        nf_warn(is_alone ? problems : NULL, replay->file,
                "no file in the library has this replay's MD5, %s", replay->chart_md5.hex);
        return true;
    }
    nf_song song = {0};
    bool ok =
        nf_song_read(path, (nf_read_options){.without_cues = true}, &song, NULL) == NF_READ_OK ||
        nf_fail(problems, replay->file, "its chart, %s, can no longer be read", path);
    if (ok) {
        nf_title_by_default(&song.items[0], path);
        ok = judge(in, replay, &song.items[0], problems);
    }
    nf_song_free(&song);
    free(path);
    return ok;
}

static void import_file(importer *in, const char *path, bool is_alone, nf_problems *problems)
{
    nf_problems found = {0};
    nf_text bytes = {0};
    nf_osu_replay replay = {0};
    in->out->unreadable += !(nf_file_read(path, NF_MAX_OSU_REPLAY_MIB, &bytes, &found) &&
                             nf_osu_replay_read(path, &bytes, &replay, &found) &&
                             import_replay(in, &replay, is_alone, &found));
    nf_problems_move_as_warnings(&found, problems);
    nf_osu_replay_free(&replay);
    free(bytes.items);
}

static bool save_batch(importer *in, nf_problems *problems)
{
    int added = 0;
    const bool ok = in->batch.count == 0 ||
                    nf_scores_save_rows(&in->scores, &in->batch, &added, problems) ||
                    nf_fail(problems, NULL, "the rest of the replays were not imported");
    in->out->plays += added;
    in->out->already_there += ok ? (int)in->batch.count - added : 0;
    nf_score_rows_free(&in->batch);
    return ok;
}

bool nf_import_osu_replays(const char *home, const nf_strings *paths, nf_progress *progress,
                           nf_imported *out, nf_problems *problems)
{
    importer in = {nf_scores_db(home), nf_index_open(home, problems), .out = out};
    bool ok = true;
    progress->done = out->replays_read;
    progress->total = paths->count;
    for (; ok && out->replays_read < paths->count && !progress->cancelled; progress->done++) {
        import_file(&in, paths->items[out->replays_read++], paths->count == 1, problems);
        ok = in.batch.count < BATCH_PLAYS || save_batch(&in, problems);
    }
    ok = ok && save_batch(&in, problems);
    nf_db_check(in.index, problems);
    nf_db_close(in.index);
    return ok;
}
