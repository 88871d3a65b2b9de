// The theme: the game's colours, text styles and spacing.
#pragma once
#include "base/number.h"
#include "chart/chart.h"
#include "judge/lamp.h"
#include "platform/gfx/canvas.h"

#define NF_BACKDROP NF_RGB(0x0D0F18)
#define NF_INSET NF_RGB(0x06070C) // Under the notes and the graphs.
#define NF_PANEL NF_RGB(0x161A28)
#define NF_RAISED NF_RGB(0x222840)
#define NF_BORDER NF_RGB(0x343C5A)
// These are see-through, for what lies on the wallpaper.
#define NF_CARD ((nf_color){4, 5, 10, 120})
#define NF_SHADE ((nf_color){6, 7, 12, 220}) // Dark enough for text over any picture.
#define NF_HIGHLIGHT ((nf_color){255, 255, 255, 20})
#define NF_TRACK ((nf_color){255, 255, 255, 40})
#define NF_TEXT NF_RGB(0xF2F4FA)
#define NF_TEXT_DIM NF_RGB(0xB8C0D6)
#define NF_TEXT_FAINT NF_RGB(0x969FBA)
#define NF_CYAN NF_RGB(0x4FD6FF)
#define NF_GREEN NF_RGB(0x6EE7A0)
#define NF_GOLD NF_RGB(0xFFD166)
#define NF_ORANGE NF_RGB(0xFF9F5A)
#define NF_RED NF_RGB(0xFF5C72)
#define NF_PINK NF_RGB(0xFF7AC0)
#define NF_VIOLET NF_RGB(0xAE94FF)
#define NF_ACCENT NF_CYAN // Where no song gives one; see nf_ui.
#define NF_EARLY NF_RGB(0x7FB2FF)
#define NF_LATE NF_ORANGE

#define NF_TITLE_TEXT ((nf_style){30, NF_BOLD, NF_TEXT, NF_LEFT, false})
#define NF_HEADING_TEXT ((nf_style){19, NF_BOLD, NF_TEXT, NF_LEFT, false})
#define NF_BODY_TEXT ((nf_style){17, NF_MEDIUM, NF_TEXT, NF_LEFT, false})
#define NF_NOTE_TEXT ((nf_style){15, NF_REGULAR, NF_TEXT_DIM, NF_LEFT, false})
#define NF_LABEL_TEXT ((nf_style){13, NF_MEDIUM, NF_TEXT_FAINT, NF_LEFT, false})

#define NF_MARGIN 36.0F
#define NF_GAP 20.0F
#define NF_RADIUS 14.0F
#define NF_SMALL_RADIUS 9.0F

static inline nf_style nf_with_color(nf_style style, nf_color color)
{
    style.color = color;
    return style;
}

static inline nf_style nf_aligned(nf_style style, nf_align align)
{
    style.align = align;
    return style;
}

static inline nf_style nf_tabular(nf_style style, nf_align align)
{
    style.tabular = true;
    return nf_aligned(style, align);
}

nf_color nf_grade_color(const nf_ruleset *rules, int grade);
typedef struct nf_grade_text {
    char text[NF_NAME_SIZE];
} nf_grade_text;

nf_grade_text nf_grade_label(const nf_ruleset *rules, int grade); // "Perfect".
nf_color nf_rating_color(float rating);
nf_color nf_letter_color(const char *letter);
nf_color nf_lamp_color(nf_lamp lamp);
const char *nf_lamp_label(nf_lamp lamp); // "Hard clear"; "" for none.

typedef struct nf_long_text {
    char text[192];
} nf_long_text;

// "itg rules, 1.2×, mirror". Defaults are left out.
nf_long_text nf_describe_play_options(const char *ruleset, double rate, unsigned modifiers);
nf_short_text nf_describe_time(int64_t song_us, double rate); // "1:07", in real time.
nf_color nf_lane_color(const nf_chart *chart, int lane);
nf_color nf_snap_color(int snap);          // By nf_grid_snap_of, as dance games have them.
nf_color nf_song_color(const char *title); // The same title always gives the same colour.

// From 0 to 1 as `elapsed_us` goes to `length_us`, fast at first.
float nf_ease(int64_t elapsed_us, int64_t length_us);
