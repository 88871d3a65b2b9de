// Reads skin.json, which docs/skins.md describes. The reader knows pictures only by number and
// size.
#pragma once
#include "chart/chart.h"
#include "formats/skin/arrangement.h"
#include "formats/text/source.h"
#include "geometry/anchors.h"
#include "judge/ruleset.h"

enum {
    NF_SKIN_FORMAT = 1,
    NF_MAX_SPRITE_FRAMES = 256,
    NF_SNAP_COLORS = 9,
    NF_MAX_GRADE_SPRITES = 32
};

// The clear pixels on each side of a picture. In a blank one, each is the whole width or height.
typedef struct nf_margins {
    int left, top, right, bottom;
} nf_margins;

// One frame: a rectangle of a picture, and its stabilising offset.
typedef struct nf_sprite_frame {
    int picture;
    int x, y, w, h;
    nf_point offset;
    nf_margins margins; // There may be more clear pixels than these.
} nf_sprite_frame;

typedef struct nf_sprite {
    int first, frames;      // In the skin's `frames`. With no frames there is no sprite.
    double beats, seconds;  // For one loop of the frames; one of the two is 0.
    float width, height, y; // In lane widths. A height of 0 keeps the picture's shape.
    float scale;            // Units for each of its pixels, for what is not in a lane.
    bool is_tinted, is_turned, is_stretched, is_once, is_flipped, is_upright, glows;
} nf_sprite;

typedef enum nf_part {
    NF_PART_TAP,
    NF_PART_HOLD_HEAD,
    NF_PART_HOLD_BODY,
    NF_PART_HOLD_TAIL,
    NF_PART_ROLL_HEAD,
    NF_PART_ROLL_BODY,
    NF_PART_ROLL_TAIL,
    NF_PART_MINE,
    NF_PART_LIFT,
    NF_PART_RECEPTOR,
    NF_PART_RECEPTOR_DOWN,
    NF_PART_HIT,
    NF_PART_HOLD_LIGHT,
    NF_PART_KEY_LIGHT,
    NF_PARTS
} nf_part;

typedef enum nf_side { NF_USUAL_SIDE, NF_LEFT_SIDE, NF_RIGHT_SIDE } nf_side;

// Where a HUD element goes. Zeroed is the default place.
typedef struct nf_placement {
    float x, y;         // Units to move it by.
    float down_percent; // Of the window, where notes fall, for the combo and the grade. 0 is unset.
    nf_side side;
    bool is_at_edge; // Of the window, rather than beside the lanes.
    bool is_hidden;
} nf_placement;

typedef struct nf_lane_sizes {
    float items[NF_MAX_KEYS + 1]; // In units.
    int count;
} nf_lane_sizes;

typedef struct nf_stage_colors {
    uint32_t items[NF_MAX_KEYS]; // 0xRRGGBBAA.
    int count;                   // 0 for the game's own.
} nf_stage_colors;

typedef enum nf_stage_color {
    NF_STAGE_LANE,
    NF_STAGE_LIGHT,
    NF_STAGE_LINE,
    NF_STAGE_JUDGE_LINE,
    NF_STAGE_BAR_LINE,
    NF_STAGE_BEAT_LINE,
    NF_STAGE_COLORS
} nf_stage_color;

typedef enum nf_stage_picture {
    NF_STAGE_LEFT,
    NF_STAGE_RIGHT,
    NF_STAGE_UNDER,
    NF_STAGE_OVER,
    NF_STAGE_PICTURES
} nf_stage_picture;

// The lanes themselves, and the art round them. Zeroed is the game's own.
typedef struct nf_stage_spec {
    nf_lane_sizes widths, gaps, lines;
    float judge_percent, bar_line_width; // 0 is unset.
    nf_stage_colors colors[NF_STAGE_COLORS];
    nf_sprite pictures[NF_STAGE_PICTURES];
    bool has_notes_on_edge; // A note is on time when its leading edge is on the line.
    bool has_receptors_on_top, lacks_effects;
} nf_stage_spec;

// All that may differ by the number of lanes. Zeroed is the default. A list that has not one
// entry for each lane is a pattern, which nf_pattern_index lays over them.
typedef struct nf_skin_variant {
    struct {
        nf_sprite items[NF_MAX_KEYS];
        int count;
    } parts[NF_PARTS];
    uint32_t lane_colors[NF_MAX_KEYS], snap_colors[NF_SNAP_COLORS]; // 0xRRGGBB.
    float turns[NF_MAX_KEYS];                                       // Degrees clockwise.
    int lane_color_count, snap_color_count, turn_count;
    bool colors_by_snap, is_round;
    nf_placement layout[NF_HUD_ELEMENTS];
    nf_stage_spec stage;
} nf_skin_variant;

// It runs inwards from both edges, so that the hands mirror each other.
static inline int nf_pattern_index(int count, int keys, int lane)
{
    return count == keys ? lane : NF_MIN(lane, keys - 1 - lane) % count;
}

typedef enum nf_dancer_move {
    NF_DANCER_IDLE,
    NF_DANCER_CHEER,
    NF_DANCER_STUMBLE,
    NF_DANCER_MOVES
} nf_dancer_move;

#define NF_NUMBER_CHARACTERS "0123456789.%"

// Pictures for the characters of a number. It has all ten digits, or nothing.
typedef struct nf_number_font {
    nf_sprite glyphs[sizeof NF_NUMBER_CHARACTERS - 1];
    float overlap; // In units.
} nf_number_font;

typedef enum nf_font_use { NF_COMBO_FONT, NF_SCORE_FONT, NF_FONT_USES } nf_font_use;

// Its pictures lie on their side, and fill from the left.
typedef struct nf_life_bar_spec {
    nf_sprite back, fill;
    float fill_x, fill_y; // In units from the back's top left corner.
} nf_life_bar_spec;

// Zeroed is the plain skin, of shapes that the game draws itself.
typedef struct nf_skin_spec {
    char name[96], author[96];
    nf_skin_variant
        variants[NF_MAX_KEYS + 1]; // By number of lanes. Each starts as a copy of the first.
    struct {
        char name[NF_NAME_SIZE];
        nf_sprite sprite;
    } grades[NF_MAX_GRADE_SPRITES];
    int grade_count;
    nf_sprite dancer[NF_DANCER_MOVES];
    bool dancer_faces_left;
    bool asks_for_dancer; // The file that was read last has one, or keeps the one before it.
    nf_number_font fonts[NF_FONT_USES];
    nf_life_bar_spec life_bar;
    NF_ARRAY(nf_sprite_frame) frames;
} nf_skin_spec;

// Sets `out` to the whole picture. Returns NULL, or an error message, which the caller frees.
typedef char *nf_picture_opener(void *context, const char *name, nf_sprite_frame *out);

typedef struct nf_skin_import {
    const char *name; // For messages.
    const nf_text *bytes;
    nf_picture_opener *open_picture;
    void *context;
    nf_problems *problems;
} nf_skin_import;

// Reads over what `spec` holds, so that whatever is left out stays. After a failure, the only valid
// use of `spec` is to free its `frames`.
bool nf_skin_read(const nf_skin_import *import, nf_skin_spec *spec);
