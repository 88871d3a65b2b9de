#include "ui/dancer.h"

static float shrinkage(const nf_ui *ui, nf_rect room)
{
    const nf_sprite *idle = &nf_skin_spec_of(ui->skin)->dancer[NF_DANCER_IDLE];
    const nf_sprite_region standing = nf_skin_image(ui->skin, idle, 0).region;
    const float fits = fminf(room.w / (float)standing.w, room.h / (float)standing.h) / idle->scale;
    return fminf(fits, 1);
}

static void draw_frame(nf_ui *ui, nf_rect room, nf_side side, nf_dancer_move move, int frame)
{
    const nf_skin_spec *spec = nf_skin_spec_of(ui->skin);
    const float scale = spec->dancer[move].scale * shrinkage(ui, room);
    nf_sprite_image image = nf_skin_image(ui->skin, &spec->dancer[move], frame);
    image.region.flips_x = spec->dancer_faces_left == (side == NF_LEFT_SIDE);
    const float h = (float)image.region.h * scale;
    nf_canvas_sprite(ui->canvas, image.sheet, image.region,
                     nf_rect_around(room.x + room.w / 2, room.y + room.h - h / 2,
                                    (float)image.region.w * scale, h),
                     NULL);
}

static bool is_visible(const nf_ui *ui, nf_rect room)
{
    return ui->skin && nf_skin_spec_of(ui->skin)->dancer[NF_DANCER_IDLE].frames > 0 && room.w > 0;
}

nf_rect nf_dancer_area(const nf_ui *ui, nf_rect room)
{
    if (!is_visible(ui, room) || room.h <= 0) {
        return (nf_rect){0};
    }
    const nf_sprite *idle = &nf_skin_spec_of(ui->skin)->dancer[NF_DANCER_IDLE];
    const nf_sprite_region standing = nf_skin_image(ui->skin, idle, 0).region;
    const float scale = idle->scale * shrinkage(ui, room);
    const float h = (float)standing.h * scale;
    return nf_rect_around(room.x + room.w / 2, room.y + room.h - h / 2, (float)standing.w * scale,
                          h);
}

// Progress through a move that started at `began`; 1 or more if it is not playing.
static double progress_of(const nf_sprite *move, const nf_chart *chart, nf_last_event began,
                          int64_t now_us)
{
    if (move->frames == 0 || !began.happened || began.us > now_us) {
        return 1;
    }
    return nf_sprite_loops(move, nf_anim_time_between(chart, began.us, now_us));
}

void nf_dancer_draw(nf_ui *ui, nf_rect room, nf_side side, const nf_play *play, int64_t now_us)
{
    if (!is_visible(ui, room)) {
        return;
    }
    const nf_sprite *moves = nf_skin_spec_of(ui->skin)->dancer;
    const double loops[NF_DANCER_MOVES] = {
        ui->reduce_motion
            ? 0
            : nf_sprite_loops(&moves[NF_DANCER_IDLE], nf_anim_time_at(play->chart, now_us)),
        progress_of(&moves[NF_DANCER_CHEER], play->chart, play->score.milestone, now_us),
        progress_of(&moves[NF_DANCER_STUMBLE], play->chart, play->score.last_miss, now_us)};
    nf_dancer_move move = NF_DANCER_IDLE;
    if (!ui->reduce_motion && loops[NF_DANCER_STUMBLE] < 0.999) {
        move = NF_DANCER_STUMBLE;
    } else if (!ui->reduce_motion && loops[NF_DANCER_CHEER] < 0.999) {
        move = NF_DANCER_CHEER;
    }
    draw_frame(ui, room, side, move, nf_sprite_frame_index(&moves[move], loops[move]));
}

void nf_dancer_preload(nf_ui *ui, nf_rect room, nf_side side)
{
    room.y = -5000;
    for (nf_dancer_move move = 0; move < NF_DANCER_MOVES && is_visible(ui, room); move++) {
        for (int frame = 0; frame < nf_skin_spec_of(ui->skin)->dancer[move].frames; frame++) {
            draw_frame(ui, room, side, move, frame);
        }
    }
}
