// Draws the room's song, its charts, and what the player can do about it.
#include "screens/room/room.h"

#define CHART_HEIGHT 33.0F
#define BUTTON_HEIGHT 48.0F

static void draw_heading(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const nf_room_song *song = &room->client->state.song;
    const unsigned modifiers =
        nf_settings_modifiers(room->settings) & ~(unsigned)NF_EASIER_MODIFIERS;
    if (room->preview.path) {
        nf_art_service_draw_cover(room->art, ui, &area);
    }
    nf_style title = NF_TITLE_TEXT;
    title.size = nf_canvas_text_width(ui->canvas, title, song->title) > area.w ? 22 : title.size;
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 38), title, song->title);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 24), nf_with_color(NF_BODY_TEXT, NF_TEXT_DIM),
                   song->artist);
    nf_canvas_text(ui->canvas, area, nf_with_color(NF_LABEL_TEXT, NF_GOLD),
                   nf_describe_play_options(song->ruleset, song->rate, modifiers).text);
}

static void draw_chart(const nf_room_view *room, nf_ui *ui, nf_rect row, int index)
{
    const nf_room_chart *chart = &room->client->state.song.charts.items[index];
    const nf_catalog_chart *own = nf_room_own_chart(room, index);
    nf_row(ui, row, index == room->client->chart, NF_ROOM_CHART, index);
    row = nf_rect_inset(row, 12, 0);
    nf_canvas_text(ui->canvas, nf_cut_left(&row, 42), nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM),
                   nf_lanes_label((int)chart->keys, own ? own->scratch_lanes : 0).text);
    nf_canvas_textf(
        ui->canvas, nf_cut_right(&row, 54),
        nf_tabular(nf_with_color(NF_BODY_TEXT, nf_rating_color((float)chart->rating)), NF_RIGHT),
        "%.*f", chart->rating < 99.9, chart->rating);
    if (own) {
        const nf_short_text length =
            nf_describe_time(own->summary.last_us, room->client->state.song.rate);
        nf_cut_right(&row, 12 + nf_canvas_text(ui->canvas, row, nf_tabular(NF_LABEL_TEXT, NF_RIGHT),
                                               length.text));
    }
    nf_canvas_text(ui->canvas, row, nf_with_color(NF_BODY_TEXT, own ? NF_TEXT : NF_TEXT_FAINT),
                   chart->difficulty);
}

static void draw_charts(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const int count = (int)room->client->state.song.charts.count;
    const int fitting = NF_MAX(1, (int)(area.h / CHART_HEIGHT));
    const int first = NF_MAX(0, NF_MIN((int)room->client->chart - fitting / 2, count - fitting));
    nf_scrollbar(ui, area, area.h * (float)first / (float)fitting,
                 area.h * (float)count / (float)fitting);
    for (int i = first; i < NF_MIN(first + fitting, count); i++) {
        draw_chart(room, ui, nf_rect_inset(nf_cut_top(&area, CHART_HEIGHT), 0, 1), i);
    }
}

// ---- What comes next

static const char *advice_when_ready(const nf_room_client *client)
{
    const nf_room_state *state = &client->state;
    if (state->is_playing) {
        return "You are ready for the next match.";
    }
    if (!nf_room_client_is_host(client)) {
        return "Hands on the keys: it begins when the host starts.";
    }
    return nf_room_count_ready(state) == state->seats.count ? "Everyone is ready."
                                                            : "Not everyone is ready yet.";
}

static const char *advice_when_awaited(const nf_room_state *state)
{
    const nf_seat *host = nf_room_seat(state, state->host);
    if (host && (host->status == NF_SEAT_LACKS_SONG || host->status == NF_SEAT_WANTS_SONG)) {
        return "The host does not have it either.";
    }
    return host && host->cannot_send_song ? "The host's game cannot send this song."
                                          : "Waiting for the host's game to send it…";
}

static const char *advice_for(const nf_room_view *room, nf_readiness readiness)
{
    switch (readiness) {
    case NF_SONG_MISSING:
        return "You do not have this song. Take it from the host?";
    case NF_SONG_AWAITED:
        return advice_when_awaited(&room->client->state);
    case NF_SONG_IMPORTING:
        return "Adding it to your library…";
    case NF_GETTING_READY:
        return "Loading…";
    case NF_READY:
        return advice_when_ready(room->client);
    default:
        if (room->client->state.is_playing) {
            return "A match is under way.";
        }
        return nf_settings_modifiers(room->settings) & NF_EASIER_MODIFIERS
                   ? "Modifiers that make a chart easier are left off here."
                   : "";
    }
}

static void draw_advice(const nf_room_view *room, nf_ui *ui, nf_rect area, nf_readiness readiness)
{
    const nf_room_client *client = room->client;
    const float transferred = nf_room_client_transfer_fraction(client);
    const bool sends = !client->is_fetching && transferred < 1;
    const nf_rect bar = nf_cut_bottom(&area, 5);
    if (readiness == NF_SONG_COMING) {
        const double size_mb = (double)client->state.song_bytes / 1e6;
        const float fraction = isnan(transferred) ? 0 : transferred;
        nf_canvas_textf(ui->canvas, area, nf_tabular(NF_NOTE_TEXT, NF_LEFT),
                        "Taking the song: %.1f of %.1f MB", fraction * size_mb, size_mb);
        nf_meter(ui, bar, fraction, ui->accent);
    } else if (sends) {
        nf_canvas_text(ui->canvas, area, NF_NOTE_TEXT, "Sending the song to those who lack it…");
        nf_meter(ui, bar, transferred, ui->accent);
    } else {
        nf_canvas_text(
            ui->canvas, area,
            nf_with_color(NF_NOTE_TEXT, readiness == NF_SONG_MISSING ? NF_GOLD : NF_TEXT_DIM),
            advice_for(room, readiness));
    }
    if (readiness == NF_GETTING_READY && room->loader && !sends) {
        nf_meter(ui, bar, nf_progress_fraction(nf_chart_loader_progress(room->loader)), ui->accent);
    }
}

// Off the bottom of `area`. The one that the player most likely wants is lit.
static void draw_buttons(const nf_room_view *room, nf_ui *ui, nf_rect *area, nf_readiness readiness)
{
    static const char *const labels[] = {[NF_SONG_MISSING] = "Take the song",
                                         [NF_SONG_AWAITED] = "Cancel",
                                         [NF_SONG_COMING] = "Cancel",
                                         [NF_SONG_IMPORTING] = "Ready",
                                         [NF_NOT_READY] = "Ready",
                                         [NF_GETTING_READY] = "Cancel",
                                         [NF_READY] = "Not ready"};
    const nf_room_state *state = &room->client->state;
    const bool can_watch = state->is_playing && room->preview.path;
    const bool can_start = nf_room_client_is_host(room->client) && !state->is_playing;
    nf_rect row = nf_cut_bottom(area, BUTTON_HEIGHT);
    if (can_watch) {
        nf_button(ui, nf_cut_right(&row, row.w / 2 - 5), (nf_hint)NF_HINT(ROOM_WATCH, "Watch"),
                  true);
    } else if (can_start) {
        char label[48];
        snprintf(label, sizeof label, "Start with %d", nf_room_count_ready(state));
        nf_button(ui, nf_cut_right(&row, row.w / 2 - 5),
                  (nf_hint)NF_HINT(ROOM_START, nf_room_count_ready(state) ? label : "Start"),
                  readiness == NF_READY);
    }
    nf_cut_right(&row, can_watch || can_start ? 10 : 0);
    nf_button(ui, row, (nf_hint)NF_HINT(ROOM_READY, labels[readiness]),
              !can_watch && (readiness == NF_SONG_MISSING || readiness == NF_NOT_READY));
    nf_cut_bottom(area, 8);
    draw_advice(room, ui, nf_cut_bottom(area, 36), readiness);
    if (can_start) {
        nf_hint_draw(ui, nf_cut_bottom(area, 32), (nf_hint)NF_HINT(ROOM_PICK, "Pick another song"));
    }
}

static void draw_no_song(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const bool is_host = nf_room_client_is_host(room->client);
    if (is_host) {
        nf_button(ui, nf_cut_bottom(&area, BUTTON_HEIGHT),
                  (nf_hint)NF_HINT(ROOM_PICK, "Pick a song"), true);
    }
    nf_draw_logo(ui, nf_rect_centred(nf_cut_top(&area, 130), 96, 96), 0.3F);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 40), nf_aligned(NF_HEADING_TEXT, NF_CENTRE),
                   "No song yet");
    nf_canvas_paragraph(
        ui->canvas, nf_rect_inset(area, 30, 0), nf_aligned(NF_NOTE_TEXT, NF_CENTRE),
        is_host ? "You pick the song, the rate and the rules. Each player chooses a chart of it."
                : "The host is picking one.");
}

void nf_room_draw_song(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const nf_readiness readiness = nf_room_readiness(room);
    if (readiness == NF_NO_SONG) {
        draw_no_song(room, ui, area);
        return;
    }
    draw_heading(room, ui, nf_cut_top(&area, 82));
    nf_cut_top(&area, 12);
    draw_buttons(room, ui, &area, readiness);
    draw_charts(room, ui, area);
}
