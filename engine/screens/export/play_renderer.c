#include "screens/export/play_renderer.h"

#include "files/skin_folder.h"

static nf_skin *load_skin(const nf_play_renderer_spec *spec, nf_problems *problems)
{
    nf_skin *skin = nf_skin_load(spec->skin ? spec->skin : spec->settings->skin, NULL, problems);
    return skin || spec->skin ? skin : nf_skin_load(NF_DEFAULT_SKIN, NULL, problems);
}

nf_play_renderer *nf_play_renderer_create(const nf_play_renderer_spec *spec, nf_problems *problems)
{
    const nf_chart *chart = spec->loaded->chart;
    const nf_settings *settings = spec->settings;
    nf_play_renderer *renderer = NF_NEW(nf_play_renderer);
    renderer->inputs = spec->inputs;
    renderer->keymap = nf_keymap_from_settings(settings, chart);
    renderer->summary = nf_summarize(chart);
    renderer->field = nf_note_field_create(chart, settings->values[NF_SET_SCROLL_EFFECTS]);
    renderer->play = nf_play_start(chart, &spec->loaded->request.options);
    renderer->stage = (nf_stage){.scene = {.play = &renderer->play,
                                           .field = renderer->field,
                                           .keymap = &renderer->keymap,
                                           .speed = settings->values[NF_SET_SPEED]},
                                 .settings = settings,
                                 .summary = &renderer->summary,
                                 .background = nf_background_create(&spec->loaded->media, true)};
    renderer->skin = load_skin(spec, problems);
    if (!renderer->skin || !nf_offscreen_open(&renderer->picture, spec->w, spec->h, problems)) {
        nf_play_renderer_destroy(renderer);
        return NULL;
    }
    renderer->ui = (nf_ui){.canvas = renderer->picture.canvas,
                           .skin = renderer->skin,
                           .reduce_motion = settings->values[NF_SET_REDUCE_MOTION]};
    return renderer;
}

void nf_play_renderer_destroy(nf_play_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    nf_background_destroy(renderer->stage.background);
    nf_skin_destroy(renderer->skin);
    nf_offscreen_close(&renderer->picture);
    nf_play_free(&renderer->play);
    nf_note_field_destroy(renderer->field);
    free(renderer);
}

void nf_play_renderer_draw(nf_play_renderer *renderer, int64_t song_us, nf_problems *problems)
{
    nf_play *play = &renderer->play;
    renderer->next_input = nf_play_feed(play, renderer->inputs, renderer->next_input, song_us);
    nf_play_advance(play, song_us);
    renderer->stage.scene.now_us = song_us;
    renderer->stage.scene.down = nf_play_keys_down(play);
    nf_ui_begin(&renderer->ui, 0);
    nf_background_update(&renderer->ui, &renderer->stage, problems);
    nf_stage_draw(&renderer->ui, &renderer->stage);
    nf_canvas_present(renderer->picture.canvas);
}
