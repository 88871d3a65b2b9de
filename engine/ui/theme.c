#include "ui/theme.h"

#include "base/hash.h"
#include "chart/modifiers.h"

nf_color nf_grade_color(const nf_ruleset *rules, int grade)
{
    const nf_color colors[NF_MAX_GRADES] = {NF_CYAN, NF_GREEN,  NF_GOLD,   NF_VIOLET,
                                            NF_PINK, NF_ORANGE, NF_ORANGE, NF_ORANGE};
    return grade == nf_ruleset_miss(rules) ? NF_RED : colors[grade];
}

nf_grade_text nf_grade_label(const nf_ruleset *rules, int grade)
{
    nf_grade_text label;
    snprintf(label.text, sizeof label.text, "%s", rules->grades[grade].name);
    label.text[0] = nf_upper(label.text[0]);
    return label;
}

nf_color nf_letter_color(const char *letter)
{
    const nf_color colors[] = {NF_GREEN, NF_EARLY, NF_VIOLET, NF_RED};
    return *letter >= 'A' && *letter <= 'F' ? colors[NF_MIN(*letter, 'D') - 'A'] : NF_GOLD;
}

nf_color nf_lamp_color(nf_lamp lamp)
{
    const nf_color colors[NF_LAMPS] = {NF_BORDER, NF_RED,  NF_VIOLET, NF_GREEN, NF_EARLY,
                                       NF_TEXT,   NF_GOLD, NF_CYAN,   NF_PINK};
    return colors[lamp];
}

const char *nf_lamp_label(nf_lamp lamp)
{
    static const char *const labels[NF_LAMPS] = {
        "",           "Failed",        "Assist clear", "Easy clear", "Clear",
        "Hard clear", "EX-hard clear", "Full combo",   "Perfect"};
    return labels[lamp];
}

static void append_option(nf_long_text *phrase, const char *option, const char *unit)
{
    size_t length = strlen(phrase->text);
    snprintf(phrase->text + length, sizeof phrase->text - length, "%s%s%s", length ? ", " : "",
             option, unit);
}

nf_long_text nf_describe_play_options(const char *ruleset, double rate, unsigned modifiers)
{
    nf_long_text phrase = {""};
    if (strcmp(ruleset, "standard") != 0) {
        append_option(&phrase, ruleset, " rules");
    }
    if (rate != 1) {
        append_option(&phrase, nf_format_decimal(rate, 3).text, "×");
    }
    for (int bit = 0; nf_modifier_names[bit]; bit++) {
        if (modifiers >> bit & 1) {
            append_option(&phrase, nf_modifier_names[bit], "");
        }
    }
    return phrase;
}

nf_short_text nf_describe_time(int64_t song_us, double rate)
{
    return nf_format_duration(llround((double)song_us / rate));
}

// The hands mirror each other, neighbours differ, and a thumb lane stands out.
nf_color nf_lane_color(const nf_chart *chart, int lane)
{
    if (chart->scratch_lanes >> lane & 1) {
        return NF_PINK;
    }
    const int left_scratch = (int)(chart->scratch_lanes & 1);
    const int keys =
        chart->keys - left_scratch - (int)(chart->scratch_lanes >> (chart->keys - 1) & 1);
    lane -= left_scratch;
    if (keys % 2 == 1 && lane == keys / 2) {
        return NF_GOLD;
    }
    return NF_MIN(lane, keys - 1 - lane) % 2 ? NF_CYAN : NF_RGB(0xE8ECF8);
}

nf_color nf_snap_color(int snap)
{
    const nf_color colors[] = {NF_RED,  NF_RGB(0x5B9BFF), NF_VIOLET, NF_GOLD,
                               NF_PINK, NF_ORANGE,        NF_CYAN,   NF_GREEN};
    return snap < (int)NF_COUNT(colors) ? colors[snap] : NF_TEXT_DIM;
}

nf_color nf_song_color(const char *title)
{
    const nf_color colors[] = {NF_CYAN, NF_GREEN, NF_GOLD, NF_ORANGE, NF_PINK, NF_VIOLET, NF_EARLY};
    return colors[nf_hash_string(NF_HASH_START, title) % NF_COUNT(colors)];
}

float nf_ease(int64_t elapsed_us, int64_t length_us)
{
    float left = 1 - (float)NF_CLAMP(elapsed_us, 0, length_us) / (float)length_us;
    return 1 - left * left * left;
}

nf_color nf_rating_color(float rating)
{
    const struct {
        double below;
        nf_color color;
    } bands[] = {{3, NF_GREEN}, {6, NF_CYAN}, {10, NF_GOLD}, {15, NF_ORANGE}, {20, NF_RED}};
    for (size_t i = 0; i < NF_COUNT(bands); i++) {
        if (rating < bands[i].below) {
            return bands[i].color;
        }
    }
    return NF_VIOLET;
}
