#include "screens/online/board_view.h"

#include "ui/widgets.h"

#include <inttypes.h>

#define HEADER_HEIGHT 32.0F
#define ROW_HEIGHT 24.0F
#define PADDING 6.0F

const char *nf_board_absence(const nf_cached_board *cached)
{
    if (!cached) {
        return "Loading…";
    }
    if (*cached->error) {
        return cached->is_offline ? "The server cannot be reached"
                                  : "There is no board for this chart";
    }
    return cached->board.scores.count == 0 ? "No scores yet" : NULL;
}

nf_color nf_rank_color(int64_t rank)
{
    const nf_color medals[] = {NF_GOLD, NF_TEXT, NF_ORANGE};
    return rank >= 1 && rank <= 3 ? medals[rank - 1] : NF_TEXT_FAINT;
}

static void draw_row(nf_ui *ui, nf_rect row, const nf_board_score *score, bool is_own,
                     float rank_width)
{
    if (is_own) {
        nf_canvas_panel(ui->canvas, nf_rect_inset(row, -8, 0), 6, nf_faded(ui->accent, 0.2F));
    }
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, rank_width),
                    nf_tabular(nf_with_color(NF_LABEL_TEXT, nf_rank_color(score->rank)), NF_LEFT),
                    "%" PRId64, score->rank);
    nf_canvas_text(
        ui->canvas, nf_cut_right(&row, 38),
        nf_aligned(nf_with_color(NF_LABEL_TEXT, nf_letter_color(score->letter)), NF_RIGHT),
        score->letter);
    nf_cut_right(&row, 8 + nf_canvas_text(ui->canvas, row, nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                                          nf_format_accuracy(score->accuracy).text));
    nf_canvas_text(ui->canvas, row, nf_with_color(NF_NOTE_TEXT, NF_TEXT), score->player);
}

static void draw_rows(nf_ui *ui, nf_rect area, const nf_board *board, int rows)
{
    const bool ends_with_own = board->own.id > 0 && board->own.rank > rows;
    const float rank_width =
        12 + nf_canvas_text_width(ui->canvas, nf_tabular(NF_LABEL_TEXT, NF_LEFT),
                                  nf_format_decimal((double)NF_MAX(board->own.rank, rows), 0).text);
    for (int i = 0; i < rows; i++) {
        const nf_board_score *score =
            ends_with_own && i == rows - 1 ? &board->own : nf_board_row(board, i);
        draw_row(ui, nf_cut_top(&area, ROW_HEIGHT), score, score->id == board->own.id, rank_width);
    }
}

void nf_draw_board_card(nf_ui *ui, nf_rect area, const nf_cached_board *cached)
{
    const char *absence = nf_board_absence(cached);
    const int room = NF_CLAMP((int)((area.h - HEADER_HEIGHT - 2 * PADDING) / ROW_HEIGHT), 1, 10);
    const int rows = absence ? 1 : NF_MIN(nf_board_rows(&cached->board), room);
    area.h = HEADER_HEIGHT + ROW_HEIGHT * (float)rows + 2 * PADDING;
    nf_ui_clickable(ui, area, NF_AREA_ACTION, NF_ACTION_SELECT_BOARD);
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, NF_SHADE);
    area = nf_rect_inset(area, 14, PADDING);
    nf_rect header = nf_cut_top(&area, HEADER_HEIGHT);
    if (absence) {
        nf_canvas_text(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT), absence);
    } else {
        const int64_t players = cached->board.players;
        nf_cut_right(&header,
                     8 + nf_canvas_textf(ui->canvas, header, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                         "%" PRId64 " player%s", players, players == 1 ? "" : "s"));
        draw_rows(ui, area, &cached->board, rows);
    }
    nf_hint_draw(ui, header, (nf_hint)NF_HINT(SELECT_BOARD, "Leaderboard"));
}
