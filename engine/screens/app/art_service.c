#include "screens/app/art_service.h"

#include "files/song_art.h"
#include "os/job.h"
#include "platform/gfx/image.h"
#include "ui/art/color.h"
#include "ui/art/stand_in.h"
#include "ui/art/surface.h"
#include "ui/art/wallpaper.h"

#define FADE_US (260 * NF_MS)
#define FEATHER 130.0F
#define MAX_COVER_ASPECT 3.2F

enum { STAND_IN_W = 1600, STAND_IN_H = 900 };

typedef struct request {
    char *chart_path; // Empty for no song.
    nf_wallpaper_layout layout;
    float scale;
} request;

// A song's decoded pictures. They are kept, so that another screen's layout is quick to make.
typedef struct source {
    char *chart_path;
    nf_song_art files;
    SDL_Surface *scene, *cover;
} source;

typedef struct look {
    nf_picture wallpaper, cover;
    nf_color accent;
    char *title, *artist;
} look;

struct nf_art_service {
    request wanted;
    int64_t due_us;
    look shown, previous;
    bool is_song_shown; // `shown` is of the song that is wanted.
    int64_t shown_us;

    nf_job *job;
    request started; // The job reads this, and owns the next two.
    source source;
    look made;
};

// ---- The job

static void free_source(source *s)
{
    free(s->chart_path);
    nf_song_art_free(&s->files);
    SDL_FreeSurface(s->scene);
    SDL_FreeSurface(s->cover);
    *s = (source){0};
}

static void load_source(source *s, const char *chart_path)
{
    free_source(s);
    s->chart_path = nf_string_copy(chart_path);
    s->files = nf_song_art_find(chart_path);
    for (nf_art_kind kind = 0; kind < NF_ART_KINDS && !s->scene; kind++) {
        s->scene = nf_image_read_background(s->files.paths[kind], NULL);
    }
    for (nf_art_kind kind = NF_ART_JACKET; kind < NF_ART_KINDS && !s->cover; kind++) {
        s->cover = nf_image_read_background(s->files.paths[kind], NULL);
    }
    s->scene = s->scene ? s->scene : nf_stand_in_art(s->files.title, STAND_IN_W, STAND_IN_H);
}

static SDL_Surface *make_cover(SDL_Surface *whole, float scale)
{
    const float height = NF_COVER_HEIGHT * scale;
    const float aspect = NF_CLAMP((float)whole->w / (float)whole->h, 1, MAX_COVER_ASPECT);
    return nf_surface_round_corners(
        nf_surface_cover(whole, (int)lroundf(height * aspect), (int)lroundf(height)),
        NF_SMALL_RADIUS * scale);
}

// A picture that cannot be read is passed over in silence here. Playing or checking names it.
static void make_look(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)problems;
    nf_art_service *art = context;
    source *s = &art->source;
    if (!s->chart_path || strcmp(s->chart_path, art->started.chart_path) != 0) {
        load_source(s, art->started.chart_path);
    }
    if (!progress->cancelled) {
        art->made = (look){{.pixels = nf_wallpaper_of(s->scene, art->started.layout)},
                           {.pixels = s->cover ? make_cover(s->cover, art->started.scale) : NULL},
                           nf_accent_of(s->scene),
                           nf_string_copy(s->files.title),
                           nf_string_copy(s->files.artist)};
    }
}

// ---- The service

static void free_look(look *l)
{
    nf_picture_free(&l->wallpaper);
    nf_picture_free(&l->cover);
    free(l->title);
    free(l->artist);
    *l = (look){.accent = NF_ACCENT};
}

nf_art_service *nf_art_service_open(void)
{
    nf_art_service *art = NF_NEW(nf_art_service);
    art->wanted.chart_path = nf_string_copy("");
    art->started.chart_path = nf_string_copy("");
    art->shown.accent = art->previous.accent = NF_ACCENT;
    return art;
}

void nf_art_service_close(nf_art_service *art)
{
    nf_job_abort(&art->job);
    free_look(&art->made);
    free_look(&art->shown);
    free_look(&art->previous);
    free_source(&art->source);
    free(art->wanted.chart_path);
    free(art->started.chart_path);
    free(art);
}

void nf_art_service_choose(nf_art_service *art, const char *chart_path, int64_t delay_us,
                           int64_t now_us)
{
    if (strcmp(chart_path, art->wanted.chart_path) != 0) {
        free(art->wanted.chart_path);
        art->wanted.chart_path = nf_string_copy(chart_path);
        art->due_us = now_us + (art->shown.title ? delay_us : 0);
        art->is_song_shown = false;
        nf_job_cancel(art->job);
    }
}

static nf_wallpaper_layout layout_for(const nf_ui *ui, nf_rect feature)
{
    const float scale = nf_canvas_scale(ui->canvas);
    const int left = (int)lroundf(feature.x * scale);
    const int top = (int)lroundf(feature.y * scale);
    return (nf_wallpaper_layout){(int)lroundf(ui->bounds.w * scale),
                                 (int)lroundf(ui->bounds.h * scale),
                                 {left, top, (int)lroundf((feature.x + feature.w) * scale) - left,
                                  (int)lroundf((feature.y + feature.h) * scale) - top},
                                 (int)lroundf(FEATHER * scale)};
}

static void finish_job(nf_art_service *art, int64_t now_us)
{
    if (nf_job_finish(&art->job, NULL)) {
        free_look(&art->previous);
        art->previous = art->shown;
        art->shown = art->made;
        art->made = (look){0};
        art->is_song_shown = true;
        art->shown_us = now_us;
    }
    free_look(&art->made);
}

bool nf_art_service_update(nf_art_service *art, const nf_ui *ui, nf_rect feature, int64_t now_us)
{
    art->wanted.layout = layout_for(ui, feature);
    art->wanted.scale = nf_canvas_scale(ui->canvas);
    const bool is_stale = !art->is_song_shown || memcmp(&art->wanted.layout, &art->started.layout,
                                                        sizeof art->wanted.layout) != 0;
    if (is_stale && !art->job && now_us >= art->due_us) {
        free(art->started.chart_path);
        art->started = art->wanted;
        art->started.chart_path = nf_string_copy(art->wanted.chart_path);
        art->job = nf_job_start(make_look, art, NF_JOB_NORMAL);
    }
    if (nf_job_is_done(art->job)) {
        finish_job(art, now_us);
    }
    const bool is_fading = !ui->reduce_motion && now_us - art->shown_us < FADE_US;
    if (!is_fading) {
        free_look(&art->previous);
    }
    return is_stale || art->job || is_fading;
}

// ---- Drawing

static float faded_in(const nf_art_service *art, const nf_ui *ui)
{
    return nf_ui_ease(ui, art->shown_us, FADE_US);
}

void nf_art_service_draw_wallpaper(nf_art_service *art, nf_ui *ui, float opacity)
{
    const float shown = faded_in(art, ui);
    if (!art->shown.title) {
        nf_canvas_fill(ui->canvas, ui->bounds, nf_faded(NF_BACKDROP, opacity));
    } else if (shown < 1) {
        nf_canvas_picture(ui->canvas, &art->previous.wallpaper, ui->bounds, opacity);
    }
    nf_canvas_picture(ui->canvas, &art->shown.wallpaper, ui->bounds, opacity * shown);
}

nf_color nf_art_service_accent(const nf_art_service *art, const nf_ui *ui)
{
    return nf_color_mix(art->previous.accent, art->shown.accent, faded_in(art, ui));
}

void nf_art_service_draw_cover(nf_art_service *art, nf_ui *ui, nf_rect *row)
{
    const SDL_Surface *pixels = art->shown.cover.pixels;
    const float width = pixels ? NF_COVER_HEIGHT * (float)pixels->w / (float)pixels->h : 0;
    if (pixels && width < row->w * 0.45F) {
        nf_canvas_picture(ui->canvas, &art->shown.cover,
                          nf_rect_centred(nf_cut_left(row, width), width, NF_COVER_HEIGHT),
                          art->is_song_shown ? 1 : 0.2F);
        nf_cut_left(row, 18);
    }
}

const char *nf_art_service_title(const nf_art_service *art)
{
    return art->is_song_shown ? art->shown.title : "";
}

const char *nf_art_service_artist(const nf_art_service *art)
{
    return art->is_song_shown ? art->shown.artist : "";
}
