#include "formats/osu_replay/reader.h"

enum { MANIA = 3, FIRST_LAZER_VERSION = 30000000 };

// .NET counts ticks of 100 ns from the year 1.
#define TICKS_PER_SECOND UINT64_C(10000000)
#define SECONDS_TO_1970 INT64_C(62135596800)
#define SECONDS_TO_10000 INT64_C(315537897600)

static bool read_mode(nf_osu_binary *in)
{
    static const char *const names[] = {"osu!standard", "osu!taiko", "osu!catch"};
    const uint64_t mode = nf_osu_binary_number(in, 1, "the game mode");
    if (in->failed || mode > MANIA) {
        return nf_osu_binary_fail(in, 0, "the header", "is not that of an osu! replay");
    }
    return mode == MANIA ||
           nf_fail(in->problems, in->name,
                   "this replay is of %s; only osu!mania replays can be read", names[mode]);
}

static void read_chart_md5(nf_osu_binary *in, nf_md5 *out)
{
    const size_t start = in->at;
    const nf_osu_span text = nf_osu_binary_string(in, "the chart's MD5");
    if (!nf_md5_parse(text.bytes, text.size, out)) {
        nf_osu_binary_fail(in, start, "the chart's MD5", "is not 32 hex digits");
    }
}

static void read_results(nf_osu_binary *in, nf_osu_replay *out)
{
    // The file's order is great, ok, meh, perfect, good, miss.
    static const int grades[NF_OSU_GRADES] = {1, 3, 4, 0, 2, 5};
    for (int i = 0; i < NF_OSU_GRADES; i++) {
        out->counts[grades[i]] = (int)nf_osu_binary_number(in, 2, "the counts of grades");
    }
    out->score = (int)(nf_osu_binary_number(in, 4, "the score") & INT32_MAX);
    out->max_combo = (int)nf_osu_binary_number(in, 2, "the combo");
    nf_osu_binary_number(in, 1, "the full combo flag");
}

static int64_t read_unix_time(nf_osu_binary *in)
{
    const int64_t seconds = (int64_t)(nf_osu_binary_number(in, 8, "the date") / TICKS_PER_SECOND);
    return seconds > SECONDS_TO_1970 && seconds < SECONDS_TO_10000 ? seconds - SECONDS_TO_1970 : 0;
}

bool nf_osu_replay_read(const char *name, const nf_text *bytes, nf_osu_replay *out,
                        nf_problems *problems)
{
    *out = (nf_osu_replay){.file = nf_string_copy(name)};
    nf_osu_binary in = {.name = name, .bytes = bytes, .problems = problems};
    in.failed = !read_mode(&in);
    const uint64_t version = nf_osu_binary_number(&in, 4, "the version");
    out->is_lazer = version >= FIRST_LAZER_VERSION;
    read_chart_md5(&in, &out->chart_md5);
    out->player = nf_osu_binary_name(&in, "the player's name");
    nf_osu_binary_string(&in, "the replay's hash");
    read_results(&in, out);
    nf_osu_set_stable_mods((uint32_t)nf_osu_binary_number(&in, 4, "the mods"), out);
    nf_osu_binary_string(&in, "the life graph");
    out->unix_time = read_unix_time(&in);
    nf_osu_read_frames(&in, &out->inputs);
    if (version > FIRST_LAZER_VERSION) { // Lazer's first version had no details.
        nf_osu_binary_number(&in, 8, "the score's id");
        nf_osu_read_lazer_mods(&in, out);
    }
    return !in.failed;
}

void nf_osu_replay_free(nf_osu_replay *replay)
{
    free(replay->file);
    free(replay->player);
    free(replay->inputs.items);
    *replay = (nf_osu_replay){0};
}
