// Draws the set-up screen: a card of rows for each side.
#include "screens/versus/setup.h"

#include "screens/versus/side_keys.h"
#include "ui/setting_row.h"
#include "ui/widgets.h"

#define MAX_WIDTH 1200.0F
#define HEADER_HEIGHT 96.0F
#define HELP_HEIGHT 58.0F
#define FOOTER_HEIGHT 68.0F
#define CARD_HEADING 44.0F
#define LABEL_WIDTH 142.0F
#define SHORT_LABEL_WIDTH 76.0F
#define MAX_CONTROL_WIDTH 340.0F

static nf_rect page_of(const nf_ui *ui)
{
    const nf_rect page = nf_page(ui);
    return nf_rect_centred(page, fminf(page.w, MAX_WIDTH), page.h);
}

static nf_rect card_of(const nf_ui *ui, int side)
{
    nf_rect page = page_of(ui);
    nf_cut_top(&page, HEADER_HEIGHT);
    nf_cut_bottom(&page, FOOTER_HEIGHT + HELP_HEIGHT);
    page.h = fminf(page.h, CARD_HEADING + NF_MAX_SETUP_ROWS * NF_SETUP_ROW_HEIGHT + 16);
    return (side ? nf_cut_right : nf_cut_left)(&page, (page.w - NF_GAP) / 2);
}

nf_rect nf_setup_list_area(const nf_ui *ui, int side)
{
    nf_rect card = nf_rect_inset(card_of(ui, side), 16, 6);
    nf_cut_top(&card, CARD_HEADING);
    return card;
}

// ---- Rows

typedef struct column {
    const nf_setup *setup;
    int side;
    nf_setup_rows rows;
} column;

static bool is_in_mode(const column *c, nf_setup_mode mode)
{
    return c->setup->mode == mode && c->setup->side == c->side;
}

static void draw_key(nf_ui *ui, nf_rect cap, nf_control control, bool is_lit)
{
    const nf_short_text label = control ? nf_control_label(control) : (nf_short_text){""};
    nf_style style =
        nf_aligned(nf_with_color(NF_NOTE_TEXT, is_lit ? NF_BACKDROP : NF_TEXT), NF_CENTRE);
    const float width = nf_canvas_text_width(ui->canvas, style, label.text);
    style.size =
        width > cap.w - 2 ? fmaxf(9, floorf(style.size * (cap.w - 2) / width)) : style.size;
    nf_canvas_panel(ui->canvas, cap, 5, is_lit ? ui->accent : NF_TRACK);
    nf_canvas_text(ui->canvas, cap, style, label.text);
}

static bool is_pressed(const column *c, nf_control control)
{
    for (int lane = 0; control && lane < NF_MAX_KEYS; lane++) {
        if (c->setup->pressed[c->side][lane] == control) {
            return true;
        }
    }
    return false;
}

static void draw_keys(const column *c, nf_ui *ui, nf_rect area)
{
    const nf_setup *setup = c->setup;
    const nf_versus_side *own = &setup->versus.sides[c->side];
    const int lanes = own->keymap.lanes;
    const bool is_binding = is_in_mode(c, NF_SETUP_BINDING);
    if (own->pad && !is_binding && !nf_side_key_in_column(own, 0)) {
        nf_canvas_text(ui->canvas, area, nf_aligned(NF_NOTE_TEXT, NF_CENTRE),
                       lanes == 4 ? "Directions or face buttons" : "Buttons in order");
        return;
    }
    const float width = fminf(52, area.w / (float)lanes);
    nf_rect caps = nf_rect_centred(area, width * (float)lanes, 26);
    for (int i = 0; i < lanes; i++) {
        const nf_rect cap = nf_rect_inset(nf_cut_left(&caps, width), width > 24 ? 2 : 0.5F, 0);
        if (is_binding) {
            draw_key(ui, cap, i < setup->bound_count ? setup->bound[i] : NF_NO_CONTROL,
                     i == setup->bound_count);
        } else {
            draw_key(ui, cap, nf_side_key_in_column(own, i),
                     is_pressed(c, nf_side_key_in_column(own, i)));
        }
    }
}

static nf_long_text value_of(const column *c, int row)
{
    const nf_versus *versus = &c->setup->versus;
    const nf_versus_side *own = &versus->sides[c->side];
    const nf_versus_replay *replay = nf_versus_replay_of(own);
    nf_long_text value = {"None"};
    if (row == NF_ROW_PLAYER || row == NF_ROW_CHART) {
        snprintf(value.text, sizeof value.text, "%s",
                 row == NF_ROW_PLAYER ? nf_versus_name(versus, c->side)
                                      : nf_versus_chart_of(versus, c->side)->label);
    } else if (row == NF_ROW_DEVICE && is_in_mode(c, NF_SETUP_AWAITING_DEVICE)) {
        value = (nf_long_text){"Press a button…"};
    } else if (row == NF_ROW_DEVICE) {
        snprintf(value.text, sizeof value.text, own->pad ? "Pad %04X" : "Keyboard", own->pad);
    } else if (replay) {
        snprintf(value.text, sizeof value.text, "%s · %s",
                 replay->home ? nf_format_accuracy(replay->play.accuracy).text : "File",
                 replay->play.player);
    }
    return value;
}

static void draw_row(const void *context, nf_ui *ui, nf_rect area, int index)
{
    static const char *const labels[] = {"Who plays", "Difficulty", "Replay", "Plays on", "Keys"};
    const column *c = context;
    const int row = c->rows.items[index];
    const bool selected = c->side == c->setup->side && index == c->setup->row;
    const char *label =
        row < NF_SETTINGS ? nf_setting_describe((nf_setting)row)->label : labels[row - NF_SETTINGS];
    const bool needs_room = row == NF_ROW_KEYS && c->setup->versus.sides[c->side].keymap.lanes > 10;
    const float width =
        needs_room ? area.w - SHORT_LABEL_WIDTH : fminf(area.w - LABEL_WIDTH, MAX_CONTROL_WIDTH);
    const nf_rect control =
        nf_labelled_row(ui, area, label, width, selected, NF_SETUP_ROW + c->side, index);
    const int id = NF_SETUP_CONTROL + c->side;
    if (row < NF_SETTINGS) {
        nf_setting_control_draw(ui, control, &c->setup->versus.sides[c->side].settings,
                                (nf_setting)row, selected, id, index);
    } else if (row == NF_ROW_KEYS) {
        nf_ui_clickable(ui, control, id, index);
        draw_keys(c, ui, control);
    } else if (row == NF_ROW_PLAYER && is_in_mode(c, NF_SETUP_NAMING)) {
        nf_text_box_draw(&c->setup->name, ui, nf_rect_inset(control, 0, 2));
    } else {
        nf_stepper(ui, control, value_of(c, row).text, selected, id, index);
    }
}

// ---- Cards

// A person's rating, and their best on this difficulty.
static nf_long_text record_of(const nf_versus *versus, int side)
{
    const nf_versus_side *own = &versus->sides[side];
    const nf_versus_replay *replay = nf_versus_replay_of(own);
    nf_long_text record = {""};
    if (own->role == NF_ROLE_PERSON) {
        const nf_score_service *scores = versus->people.items[own->person].scores;
        const double best = nf_score_service_best_accuracy(
            scores, nf_versus_chart_of(versus, side)->hash, own->settings.ruleset,
            own->settings.values[NF_SET_RATE]);
        const double rating = nf_score_service_profile(scores)->rating.overall;
        if (isnan(best)) {
            snprintf(record.text, sizeof record.text, "Rating %.2f", rating);
        } else {
            snprintf(record.text, sizeof record.text, "Best %s · Rating %.2f",
                     nf_format_accuracy(best).text, rating);
        }
    } else if (own->role == NF_ROLE_GUEST) {
        record = (nf_long_text){"The play is not saved"};
    } else if (replay) {
        snprintf(record.text, sizeof record.text, "%d of %zu",
                 (int)(replay - own->replays.items) + 1, own->replays.count);
    }
    return record;
}

static void draw_card(const nf_setup *setup, nf_ui *ui, int side)
{
    const column c = {setup, side, nf_setup_rows_of(&setup->versus, side)};
    const nf_color songs_accent = ui->accent;
    nf_rect card = card_of(ui, side);
    ui->accent = nf_side_color(side);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    const nf_rect heading = nf_rect_inset(nf_cut_top(&card, CARD_HEADING + 8), 30, 0);
    nf_canvas_text(ui->canvas, heading, nf_with_color(NF_HEADING_TEXT, ui->accent),
                   side ? "Right" : "Left");
    nf_canvas_text(ui->canvas, heading, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                   record_of(&setup->versus, side).text);
    nf_list_draw(ui, (nf_list){nf_setup_list_area(ui, side), &setup->scroll[side],
                               (size_t)c.rows.count, NF_SETUP_ROW_HEIGHT, draw_row, &c});
    ui->accent = songs_accent;
}

// ---- The rest

static nf_long_text describe_replay(const nf_versus_replay *replay)
{
    const nf_saved_play *play = &replay->play;
    const nf_long_text options = nf_describe_play_options(replay->home ? play->ruleset : "standard",
                                                          play->rate, play->modifiers);
    nf_long_text text;
    snprintf(text.text, sizeof text.text,
             "%.20s%s%.90s. It sets the music's rate, and is judged by the present rules.",
             replay->home ? nf_format_date(play->unix_time).text : "The dropped file",
             *options.text ? ", " : "", options.text);
    return text;
}

static nf_long_text help_for(const nf_setup *setup)
{
    static const nf_long_text prompts[] = {
        [NF_SETUP_NAMING] = {"Type a name. The profile has scores, bests and a rating of its own."},
        [NF_SETUP_AWAITING_DEVICE] =
            {"Press any button on this side's pad, or any key to play on the keyboard."},
        [NF_SETUP_BINDING] = {"Press the key or the button for each lane, from left to right."}};
    static const nf_long_text rows[] = {
        {"A profile, whose play is saved; a guest, whose play is not; a replay; or autoplay."},
        {"The two sides may play different difficulties, with different numbers of keys."},
        {""},
        {"A half of the keyboard, or a pad."},
        {"Hold your keys down together to try them: many keyboards take only a few at once."}};
    const int row = nf_setup_selected(setup);
    const nf_versus_replay *replay = nf_versus_replay_of(&setup->versus.sides[setup->side]);
    if (setup->mode != NF_SETUP_CHOOSING || nf_setup_next_mode(setup) == NF_SETUP_NAMING) {
        return setup->mode
                   ? prompts[setup->mode]
                   : (nf_long_text){"Someone else, with scores, bests and a rating of their own."};
    }
    if (row >= NF_SETTINGS) {
        return row == NF_ROW_REPLAY && replay ? describe_replay(replay) : rows[row - NF_SETTINGS];
    }
    nf_long_text help;
    if (row == NF_SET_SPEED) {
        snprintf(help.text, sizeof help.text,
                 "A note is on screen for %.0f ms. Hold Shift for finer steps.",
                 1000 / setup->versus.sides[setup->side].settings.values[row]);
    } else {
        snprintf(help.text, sizeof help.text, "%s", nf_setting_describe((nf_setting)row)->help);
    }
    return help;
}

static void draw_help(const nf_setup *setup, nf_ui *ui, nf_rect area)
{
    const bool is_at_rest =
        setup->mode == NF_SETUP_CHOOSING && nf_setup_next_mode(setup) != NF_SETUP_NAMING;
    const nf_long_text refusal =
        is_at_rest ? nf_versus_refusal(&setup->versus) : (nf_long_text){""};
    nf_style style = NF_NOTE_TEXT;
    nf_long_text text = help_for(setup);
    if (*setup->complaint.text || *refusal.text) {
        text = *setup->complaint.text ? setup->complaint : refusal;
        style.color = *setup->complaint.text ? NF_RED : NF_GOLD;
    }
    nf_canvas_paragraph(ui->canvas, area, style, text.text);
}

static void draw_header(const nf_versus *versus, nf_ui *ui, nf_rect area)
{
    const nf_settings *settings = &versus->sides[0].settings;
    nf_cut_top(&area, 18);
    const nf_rect button = nf_rect_centred(nf_cut_right(&area, 150), 150, 46);
    nf_button(ui, button, (nf_hint){.label = "Play"}, true);
    nf_ui_clickable(ui, button, NF_SETUP_PLAY, 0);
    nf_cut_right(&area, NF_GAP);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 42), NF_TITLE_TEXT, "Side by side");
    const nf_long_text options =
        nf_describe_play_options(settings->ruleset, nf_versus_rate(versus), 0);
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 24), NF_NOTE_TEXT, "%s%s%s", versus->title,
                    *options.text ? " · " : "", options.text);
}

static void draw_footer(const nf_setup *setup, nf_ui *ui, nf_rect *page)
{
    static const char *const confirming[] = {"Play", "Name it", "Choose", "Set the keys"};
    const nf_hint naming[] = {NF_HINT(BACK, "Cancel"), NF_HINT(CONFIRM, "Make the profile")};
    const nf_hint choosing[] = {NF_HINT(BACK, "Back"), NF_HINT(NEXT, "Other side"),
                                NF_HINT_PAIR(LEFT, RIGHT, "Change"),
                                NF_HINT(CONFIRM, confirming[nf_setup_next_mode(setup)]),
                                NF_HINT(VERSUS_RESET_KEYS, "Usual keys")};
    if (setup->mode == NF_SETUP_CHOOSING) {
        nf_footer(ui, page, choosing,
                  NF_COUNT(choosing) - (nf_setup_selected(setup) != NF_ROW_KEYS));
    } else if (setup->mode == NF_SETUP_NAMING) {
        nf_footer(ui, page, naming, NF_COUNT(naming));
    } else {
        nf_footer(ui, page, &(nf_hint)NF_HINT(CANCEL_BINDING, "Cancel"), 1);
    }
}

void nf_setup_draw(const void *state, nf_ui *ui)
{
    const nf_setup *setup = state;
    const nf_rect card = card_of(ui, 0);
    nf_rect page = page_of(ui);
    draw_footer(setup, ui, &page);
    draw_header(&setup->versus, ui, nf_cut_top(&page, HEADER_HEIGHT));
    nf_cut_top(&page, card.h + 12);
    draw_help(setup, ui, page);
    for (int side = 0; side < NF_SIDES; side++) {
        draw_card(setup, ui, side);
    }
}
