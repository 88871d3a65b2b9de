#include "server/page.h"

#include "base/number.h"
#include "chart/modifiers.h"
#include "os/clock.h"
#include "server/leaderboard.h"

#include <inttypes.h>

static const char style[] =
    ":root{color-scheme:dark}"
    "body{margin:0 auto;max-width:68rem;padding:1.5rem 1rem 3rem;background:#0e1018;color:#e8eaf4;"
    "font:16px/1.45 Inter,system-ui,sans-serif}"
    "header a{font-weight:800;letter-spacing:.12em;color:#5fd4f4}"
    "h1{margin:1.2rem 0 .2rem;font-size:1.9rem}h2{margin:2rem 0 .6rem;font-size:1.1rem}"
    "h1,td{overflow-wrap:anywhere}a{color:inherit;text-decoration:none}"
    "a:hover{color:#5fd4f4;text-decoration:underline}"
    "p,small,th,footer{color:#969cb4}small{display:block}footer{margin-top:3rem;font-size:.85rem}"
    "table{width:100%;border-collapse:collapse;background:#171a27;border-radius:10px}"
    "th,td{padding:.5rem .8rem;text-align:left}th{font-size:.8rem;font-weight:500}"
    "td{max-width:20rem;border-top:1px solid #252a3d}"
    ".n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}b{color:#ffd166}"
    ".two{display:grid;gap:0 1.5rem;grid-template-columns:2fr 1fr}"
    "@media(max-width:44rem){.two{display:block}.wide{display:none}}";

// Everything that a player wrote goes through here.
static void add_text(nf_text *html, const char *text)
{
    static const char *const escapes[] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\''] = "&#39;"};
    nf_text printable = {0};
    nf_text_add_printable(&printable, text);
    NF_EACH (const char, byte, printable) {
        const unsigned char code = (unsigned char)*byte;
        if (code < NF_COUNT(escapes) && escapes[code]) {
            nf_text_add(html, escapes[code]);
        } else {
            nf_text_add_bytes(html, byte, 1);
        }
    }
    free(printable.items);
}

static void add_element(nf_text *html, const char *tag, const char *text)
{
    nf_text_printf(html, "<%s>", tag);
    add_text(html, text);
    nf_text_printf(html, "</%s>", tag);
}

static nf_text begin_page(const char *title)
{
    nf_text html = {0};
    nf_text_printf(&html,
                   "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
                   "<meta name=\"viewport\" "
                   "content=\"width=device-width,initial-scale=1\"><style>%s</style>\n",
                   style);
    add_element(&html, "title", title);
    nf_text_add(&html, "\n<header><a href=\"./\">NOTEFALL</a></header>\n");
    add_element(&html, "h1", title);
    return html;
}

static nf_reply end_page(nf_text html, nf_status status)
{
    nf_text_add(&html, "<footer>This server worked out each score from its keys. That proves that "
                       "the score follows from the keys, but not that a person pressed them."
                       "</footer></html>\n");
    return (nf_reply){status, html, .is_page = true};
}

static void add_modifiers(nf_text *html, unsigned modifiers, const char *before_first)
{
    for (int bit = 0; nf_modifier_names[bit]; bit++) {
        if (modifiers >> bit & 1) {
            nf_text_printf(html, "%s%s", before_first, nf_modifier_names[bit]);
            before_first = " · ";
        }
    }
}

// ---- Boards

#define BOARD_COLUMNS "boards.id, title, artist, difficulty, keys, ruleset, rate, boards.modifiers"
enum { BOARD, TITLE, ARTIST, DIFFICULTY, KEYS, RULESET, RATE, MODIFIERS, AFTER_BOARD };

static void add_board_details(nf_text *html, sqlite3_stmt *row)
{
    for (int column = ARTIST; column <= DIFFICULTY; column++) {
        if (*nf_db_text(row, column)) {
            add_element(html, "bdi", nf_db_text(row, column));
            nf_text_add(html, " · ");
        }
    }
    nf_text_printf(html, "%dK · ", sqlite3_column_int(row, KEYS));
    add_element(html, "bdi", nf_db_text(row, RULESET));
    nf_text_printf(html, " · %s×", nf_format_decimal(sqlite3_column_double(row, RATE), 3).text);
    add_modifiers(html, (unsigned)sqlite3_column_int(row, MODIFIERS), " · ");
}

static void add_link(nf_text *html, const char *kind, int64_t id, const char *text)
{
    nf_text_printf(html, "<a href=\"%s-%" PRId64 "\">", kind, id);
    add_element(html, "bdi", *text ? text : "Untitled");
    nf_text_add(html, "</a>");
}

static void add_board_cell(nf_text *html, sqlite3_stmt *row)
{
    nf_text_add(html, "<td>");
    add_link(html, "board", sqlite3_column_int64(row, BOARD), nf_db_text(row, TITLE));
    nf_text_add(html, "<small>");
    add_board_details(html, row);
    nf_text_add(html, "</small>");
}

static void add_boards(nf_text *html, nf_db *db)
{
    sqlite3_stmt *row = nf_db_query(
        db,
        "SELECT " BOARD_COLUMNS ", players FROM boards CROSS JOIN charts ON charts.id = chart"
        " WHERE players > 0 ORDER BY players DESC, boards.id DESC LIMIT 20",
        "");
    nf_text_add(html, "<section><h2>Boards</h2><table><tr><th>Chart<th class=n>Players\n");
    while (nf_db_next(db, row)) {
        nf_text_add(html, "<tr>");
        add_board_cell(html, row);
        nf_text_printf(html, "<td class=n>%d\n", sqlite3_column_int(row, AFTER_BOARD));
    }
    nf_text_add(html, "</table></section>\n");
}

static void add_players(nf_text *html, nf_db *db)
{
    sqlite3_stmt *row = nf_db_query(
        db, "SELECT id, name, scores FROM players ORDER BY scores DESC, id DESC LIMIT 30", "");
    nf_text_add(html, "<section><h2>Players</h2><table><tr><th>Name<th class=n>Scores\n");
    while (nf_db_next(db, row)) {
        nf_text_add(html, "<tr><td>");
        add_link(html, "player", sqlite3_column_int64(row, 0), nf_db_text(row, 1));
        nf_text_printf(html, "<td class=n>%d\n", sqlite3_column_int(row, 2));
    }
    nf_text_add(html, "</table></section>\n");
}

// ---- Scores

#define SELECT_SCORES                                                                              \
    "SELECT " BOARD_COLUMNS ", scores.id, players.id, name, scores.accuracy, letter, max_combo, "  \
    "scores.modifiers, scores.unix_time FROM "
#define JOIN_SCORES                                                                                \
    " CROSS JOIN players ON players.id = scores.player CROSS JOIN boards ON boards.id = "          \
    "scores.board CROSS JOIN charts ON charts.id = chart "
enum { SCORE = AFTER_BOARD, PLAYER, NAME, ACCURACY, LETTER, COMBO, SCORE_MODIFIERS, UNIX_TIME };

static void add_score_cells(nf_text *html, sqlite3_stmt *row)
{
    nf_text_add(html, "<td>");
    add_link(html, "player", sqlite3_column_int64(row, PLAYER), nf_db_text(row, NAME));
    nf_text_add(html, "<small>");
    add_modifiers(
        html,
        (unsigned)(sqlite3_column_int(row, SCORE_MODIFIERS) & ~sqlite3_column_int(row, MODIFIERS)),
        "");
    nf_text_printf(html, "</small><td class=n>%s<td class=n>",
                   nf_format_accuracy(sqlite3_column_double(row, ACCURACY)).text);
    add_element(html, "b", nf_db_text(row, LETTER));
    nf_text_printf(
        html, "<td class=\"n wide\">%d<td class=\"n wide\">%s<small>score %lld</small>\n",
        sqlite3_column_int(row, COMBO), nf_format_date(sqlite3_column_int64(row, UNIX_TIME)).text,
        sqlite3_column_int64(row, SCORE));
}

// Each row starts with its rank if they are of one board, and else with its board.
static void add_scores(nf_text *html, nf_db *db, sqlite3_stmt *row, bool are_ranked)
{
    nf_text_printf(html,
                   "<h2>%s</h2><table><tr><th>%s<th>Player<th class=n>Accuracy<th class=n>Grade"
                   "<th class=\"n wide\">Combo<th class=\"n wide\">When\n",
                   are_ranked ? "Best scores" : "Latest scores", are_ranked ? "Rank" : "Chart");
    int count = 0;
    for (; nf_db_next(db, row); count++) {
        nf_text_add(html, "<tr>");
        if (are_ranked) {
            nf_text_printf(html, "<td>%d", count + 1);
        } else {
            add_board_cell(html, row);
        }
        add_score_cells(html, row);
    }
    nf_text_add(html, count > 0 ? "</table>\n" : "<tr><td colspan=6>There are none yet.</table>\n");
}

// ---- Pages

nf_reply nf_front_page(nf_db *db)
{
    nf_text html = begin_page("Leaderboards");
    nf_text_add(
        &html,
        nf_takes_players(db)
            ? "<p>To play here, open Online in the game and give it this page's address.</p>\n"
            : "<p>This server takes no new players.</p>\n");
    add_scores(&html, db,
               nf_db_query(db,
                           SELECT_SCORES "scores" JOIN_SCORES
                                         "WHERE NOT is_removed ORDER BY scores.id DESC LIMIT 25",
                           ""),
               false);
    nf_text_add(&html, "<div class=two>");
    add_boards(&html, db);
    add_players(&html, db);
    nf_text_add(&html, "</div>\n");
    return end_page(html, NF_STATUS_OK);
}

nf_reply nf_board_page(nf_db *db, int64_t board)
{
    nf_text html = {0};
    sqlite3_stmt *row = nf_db_query(
        db,
        "SELECT " BOARD_COLUMNS
        " FROM boards JOIN charts ON charts.id = chart WHERE boards.id = ? AND players > 0",
        "i", board);
    while (nf_db_next(db, row)) {
        html = begin_page(*nf_db_text(row, TITLE) ? nf_db_text(row, TITLE) : "Untitled");
        nf_text_add(&html, "<p>");
        add_board_details(&html, row);
        nf_text_add(&html, "</p>\n");
    }
    if (!html.items) {
        return end_page(begin_page("There is no such board"), NF_STATUS_NOT_FOUND);
    }
    add_scores(&html, db,
               nf_db_query(db,
                           SELECT_SCORES
                           "bests CROSS JOIN scores ON scores.id = score" JOIN_SCORES
                           "WHERE bests.board = ? ORDER BY bests.accuracy DESC, score LIMIT 100",
                           "i", board),
               true);
    return end_page(html, NF_STATUS_OK);
}

nf_reply nf_player_page(nf_db *db, int64_t player)
{
    nf_text html = {0};
    sqlite3_stmt *row =
        nf_db_query(db, "SELECT name, unix_time, scores FROM players WHERE id = ?", "i", player);
    while (nf_db_next(db, row)) {
        const int scores = sqlite3_column_int(row, 2);
        html = begin_page(nf_db_text(row, 0));
        nf_text_printf(&html, "<p>%d score%s since %s</p>\n", scores, scores == 1 ? "" : "s",
                       nf_format_date(sqlite3_column_int64(row, 1)).text);
    }
    if (!html.items) {
        return end_page(begin_page("There is no such player"), NF_STATUS_NOT_FOUND);
    }
    add_scores(
        &html, db,
        nf_db_query(db,
                    SELECT_SCORES
                    "scores" JOIN_SCORES
                    "WHERE scores.player = ? AND NOT is_removed ORDER BY scores.id DESC LIMIT 100",
                    "i", player),
        false);
    return end_page(html, NF_STATUS_OK);
}
