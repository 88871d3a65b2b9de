#include "cli/recording.h"

#include "files/rebase.h"
#include "os/interrupt.h"
#include "os/path.h"
#include "screens/export/video_export.h"

enum { DEFAULT_FPS = 60 };

static bool is_same_file(const char *path, const char *other)
{
    return other && *other && nf_path_is_same(path, other);
}

// The chart itself has been protected already.
static bool protect_inputs(const nf_arguments *arguments, const nf_loaded_chart *loaded,
                           nf_problems *problems)
{
    const char *path = arguments->text[NF_OPT_OUT];
    bool is_input = is_same_file(path, arguments->text[NF_OPT_INPUTS]) ||
                    is_same_file(path, loaded->chart_path);
    nf_chart located = nf_chart_copy(loaded->chart);
    nf_chart_locate_files(&located, loaded->chart_path);
    nf_file_names names = nf_chart_file_names(&located);
    NF_EACH (const nf_file_name, file, names) {
        is_input = is_input || is_same_file(path, *file->name);
    }
    free(names.items);
    nf_chart_free(&located);
    return !is_input ||
           nf_fail(problems, path, "the video is made from this file; give --out another name");
}

static bool choose_range(const nf_arguments *arguments, const nf_recording *recording,
                         nf_video_range *out, nf_problems *problems)
{
    const nf_loaded_chart *loaded = recording->loaded;
    nf_play play = nf_play_replay(loaded->chart, &loaded->request.options, &recording->inputs);
    *out = nf_video_range_of(&play, 0);
    nf_play_free(&play);
    if (arguments->text[NF_OPT_VIDEO_START]) {
        out->start_us = nf_us(arguments->number[NF_OPT_VIDEO_START]);
    }
    if (arguments->text[NF_OPT_VIDEO_END]) {
        out->end_us = nf_us(arguments->number[NF_OPT_VIDEO_END]);
        out->fades_out = false;
    }
    return out->start_us < out->end_us ||
           nf_fail(problems, NULL, "the video would be empty: it starts at %s s and ends at %s s",
                   nf_format_decimal(nf_seconds(out->start_us), 3).text,
                   nf_format_decimal(nf_seconds(out->end_us), 3).text);
}

static bool export_video(const nf_arguments *arguments, const nf_recording *recording,
                         nf_problems *problems)
{
    nf_loaded_chart *loaded = recording->loaded;
    const nf_settings settings = nf_arguments_settings(arguments, problems);
    nf_video_export_spec spec = {
        nf_recording_picture(recording, arguments, &settings), arguments->text[NF_OPT_OUT],
        .fps =
            arguments->text[NF_OPT_VIDEO_FPS] ? arguments->number[NF_OPT_VIDEO_FPS] : DEFAULT_FPS};
    if (!protect_inputs(arguments, loaded, problems) ||
        !choose_range(arguments, recording, &spec.range, problems)) {
        return false;
    }
    if (!nf_equal_nocase(nf_path_extension(spec.path), "mp4")) {
        nf_warn(problems, spec.path, "this will be an MP4 file, whatever it is called");
    }
    nf_progress progress = {0};
    nf_play_request_follow(&loaded->request, &settings);
    if (spec.picture.skin) { // Its hit sounds go with it.
        snprintf(loaded->request.skin, sizeof loaded->request.skin, "%s", spec.picture.skin);
    }
    nf_load_background(loaded, &progress, problems);
    if (!nf_load_sound(loaded, false, &progress, problems)) {
        return false;
    }
    nf_catch_interrupts(&progress.cancelled);
    const bool ok = nf_video_export(&spec, &progress, problems);
    nf_catch_interrupts(NULL);
    if (!ok && progress.cancelled) {
        nf_fail(problems, spec.path, "not written, because the export was interrupted");
    }
    if (ok) {
        printf("Wrote %s\n", spec.path);
    }
    return ok;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_recording recording = {0};
    const bool ok = nf_arguments_protect_input(arguments, NF_OPT_OUT, problems) &&
                    nf_recording_load(arguments, &recording, problems) &&
                    export_video(arguments, &recording, problems);
    nf_recording_free(&recording);
    return ok;
}

const nf_command nf_video_command = {
    .name = "video",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(OUT),
    .optional = NF_OPT(INPUTS) | NF_OPT(CHART) | NF_OPT(VIDEO_START) | NF_OPT(VIDEO_END) |
                NF_OPT(VIDEO_SIZE) | NF_OPT(VIDEO_FPS) | NF_OPT(SKIN) | NF_OPT(SPEED) |
                NF_OPT(RATE) | NF_OPT(RULESET) | NF_OPT(MODIFIERS) | NF_OPT(SEED),
    .summary = "Makes an MP4 video of a replay, or of autoplay, with its sound.",
    .run = run,
};
