// Quaver leaves out whatever has its default, so everything here starts as that: mostly 0.
#include "formats/quaver/map.h"

#include "base/number.h"
#include "formats/quaver/yaml_cursor.h"

enum { MAX_MODE_KEYS = 10 };

// Times are kept finite: a velocity at -INFINITY has a meaning of its own. NAN if it is no
// number, as with the other values here.
static double parse_time(nf_yaml *yaml)
{
    const double ms = nf_yaml_number(yaml);
    return isnan(ms) ? ms : NF_CLAMP(ms, -1e15, 1e15);
}

static void check_count(nf_yaml *yaml, size_t count, size_t limit, const char *limit_in_words)
{
    if (count >= limit) {
        nf_yaml_fail(yaml, yaml->offset, "the file is past the limit of %s", limit_in_words);
    }
}

static int parse_mode(nf_yaml *yaml)
{
    size_t offset = yaml->offset;
    const char *mode = nf_yaml_text(yaml);
    double keys;
    if (nf_starts_with_nocase(mode, "Keys") && nf_parse_number(mode + strlen("Keys"), &keys) &&
        keys >= 1 && keys <= MAX_MODE_KEYS && keys == floor(keys)) {
        return (int)keys;
    }
    nf_yaml_fail(yaml, offset, "Mode must be one of Keys1 to Keys%d", MAX_MODE_KEYS);
    return 0;
}

static double parse_signature(nf_yaml *yaml)
{
    const char *text = nf_yaml_text(yaml);
    double beats;
    if (nf_parse_number(text, &beats)) {
        return beats;
    }
    return nf_equal_nocase(text, "Triple") ? 3 : 4;
}

static void parse_timing_points(nf_yaml *yaml, nf_timing_points *points)
{
    for (nf_yaml_enter_list(yaml); nf_yaml_next_item(yaml);) {
        nf_timing_point point = {.ms = nf_yaml_enter_map(yaml) ? 0 : NAN};
        while (nf_yaml_next_key(yaml)) {
            if (nf_yaml_key_is(yaml, "StartTime")) {
                point.ms = parse_time(yaml);
            } else if (nf_yaml_key_is(yaml, "Bpm")) {
                point.bpm = nf_yaml_factor(yaml);
            } else if (nf_yaml_key_is(yaml, "Signature")) {
                point.meter = parse_signature(yaml);
            } else {
                nf_yaml_skip(yaml);
            }
        }
        check_count(yaml, points->count, NF_MAX_NOTES, "1,000,000 timing points");
        if (!isnan(point.ms) && !isnan(point.bpm)) {
            NF_PUSH(*points, point);
        }
    }
}

static void parse_multipliers(nf_yaml *yaml, nf_velocities *list)
{
    for (nf_yaml_enter_list(yaml); nf_yaml_next_item(yaml);) {
        nf_velocity entry = {.ms = nf_yaml_enter_map(yaml) ? 0 : NAN};
        while (nf_yaml_next_key(yaml)) {
            if (nf_yaml_key_is(yaml, "StartTime")) {
                entry.ms = parse_time(yaml);
            } else if (nf_yaml_key_is(yaml, "Multiplier")) {
                entry.multiplier = nf_yaml_factor(yaml);
            } else {
                nf_yaml_skip(yaml);
            }
        }
        if (!isnan(entry.ms) && !isnan(entry.multiplier)) {
            NF_PUSH(*list, entry);
        }
    }
}

// The map's own group has its keys at the top, and another name for one of them.
static void parse_group_key(nf_yaml *yaml, nf_quaver_group *group)
{
    if (nf_yaml_key_is(yaml, "InitialScrollVelocity")) {
        const double velocity = nf_yaml_factor(yaml);
        group->initial_velocity = isnan(velocity) ? 1 : velocity;
    } else if (nf_yaml_key_is(yaml, "ScrollVelocities") ||
               nf_yaml_key_is(yaml, "SliderVelocities")) {
        parse_multipliers(yaml, &group->velocities);
    } else if (nf_yaml_key_is(yaml, "ScrollSpeedFactors")) {
        parse_multipliers(yaml, &group->factors);
    } else {
        nf_yaml_skip(yaml);
    }
}

static void parse_groups(nf_yaml *yaml, nf_quaver_map *map)
{
    for (nf_yaml_enter_map(yaml); nf_yaml_next_key(yaml);) {
        check_count(yaml, map->groups.count + 1, UINT16_MAX, "65,534 timing groups");
        nf_quaver_group group = {.name = nf_string_copy(yaml->key.items), .initial_velocity = 1};
        for (nf_yaml_enter_map(yaml); nf_yaml_next_key(yaml);) {
            parse_group_key(yaml, &group);
        }
        NF_PUSH(map->groups, group);
    }
}

static void parse_samples(nf_yaml *yaml, nf_strings *samples)
{
    for (nf_yaml_enter_list(yaml); nf_yaml_next_item(yaml);) {
        check_count(yaml, samples->count, NF_MAX_SOUNDS, "1,000,000 sounds");
        char *path = nf_string_copy("");
        for (nf_yaml_enter_map(yaml); nf_yaml_next_key(yaml);) {
            if (nf_yaml_key_is(yaml, "Path")) {
                free(path);
                path = nf_string_copy(nf_yaml_text(yaml));
            } else {
                nf_yaml_skip(yaml);
            }
        }
        NF_PUSH(*samples, path);
    }
}

static void parse_sounds(nf_yaml *yaml, nf_quaver_map *map, int object)
{
    for (nf_yaml_enter_list(yaml); nf_yaml_next_item(yaml);) {
        check_count(yaml, map->sounds.count, NF_MAX_CUES, "2,000,000 cues");
        nf_quaver_sound sound = {.object = object};
        for (nf_yaml_enter_map(yaml); nf_yaml_next_key(yaml);) {
            if (nf_yaml_key_is(yaml, "StartTime")) {
                sound.ms = parse_time(yaml);
            } else if (nf_yaml_key_is(yaml, "Sample")) {
                sound.sample = nf_yaml_number(yaml);
            } else if (nf_yaml_key_is(yaml, "Volume")) {
                sound.percent = nf_yaml_number(yaml);
            } else {
                nf_yaml_skip(yaml);
            }
        }
        if (!isnan(sound.ms) && !isnan(sound.sample)) {
            NF_PUSH(map->sounds, sound);
        }
    }
}

// Flags, written as "Whistle, Clap" or as their sum.
static int parse_hit_sounds(nf_yaml *yaml)
{
    static const char *const names[NF_HIT_KINDS] = {"Normal", "Whistle", "Finish", "Clap"};
    const char *text = nf_yaml_text(yaml);
    double number;
    if (nf_parse_number(text, &number)) {
        return number > 0 ? (int)fmod(number, 1 << NF_HIT_KINDS) : 0;
    }
    int kinds = 0;
    for (; *text; text += strspn(text, ", ")) {
        for (int kind = 0; kind < NF_HIT_KINDS; kind++) {
            kinds |= nf_starts_with_nocase(text, names[kind]) << kind;
        }
        text += strcspn(text, ", ");
    }
    return kinds;
}

static void parse_object(nf_yaml *yaml, nf_quaver_map *map)
{
    nf_quaver_object object = {.source = (uint32_t)yaml->offset};
    for (nf_yaml_enter_map(yaml); nf_yaml_next_key(yaml);) {
        if (nf_yaml_key_is(yaml, "StartTime")) {
            object.start_ms = parse_time(yaml);
        } else if (nf_yaml_key_is(yaml, "Lane")) {
            object.lane = nf_yaml_number(yaml);
        } else if (nf_yaml_key_is(yaml, "EndTime")) {
            object.end_ms = parse_time(yaml);
        } else if (nf_yaml_key_is(yaml, "KeySounds")) {
            const size_t before = map->sounds.count;
            parse_sounds(yaml, map, (int)map->objects.count);
            object.has_keysound = map->sounds.count > before;
        } else if (nf_yaml_key_is(yaml, "HitSound")) {
            object.hit_sounds = parse_hit_sounds(yaml);
        } else if (nf_yaml_key_is(yaml, "Type")) {
            object.is_mine = nf_equal_nocase(nf_yaml_text(yaml), "Mine");
        } else if (nf_yaml_key_is(yaml, "TimingGroup")) {
            free(object.group);
            object.group = nf_string_copy(nf_yaml_text(yaml));
        } else {
            nf_yaml_skip(yaml);
        }
    }
    NF_PUSH(map->objects, object);
}

static bool parse_chart_key(nf_yaml *yaml, nf_chart *chart)
{
    static const struct {
        const char *key;
        nf_chart_field field;
    } texts[] = {
        {"Title", NF_TITLE},       {"Artist", NF_ARTIST},
        {"Creator", NF_AUTHOR},    {"DifficultyName", NF_DIFFICULTY},
        {"AudioFile", NF_AUDIO},   {"BackgroundFile", NF_BACKGROUND},
        {"BannerFile", NF_BANNER}, {"Genre", NF_GENRE},
        {"Tags", NF_TAGS},         {"Source", NF_SOURCE},
    };
    for (size_t i = 0; i < NF_COUNT(texts); i++) {
        if (nf_yaml_key_is(yaml, texts[i].key)) {
            nf_chart_set_text(chart, texts[i].field, nf_yaml_text(yaml));
            return true;
        }
    }
    if (nf_yaml_key_is(yaml, "SongPreviewTime")) {
        int64_t us = nf_moment_at_ms(parse_time(yaml)).us;
        chart->preview_us = us > 0 && us <= NF_MAX_TIME_US ? us : -1;
        return true;
    }
    return false;
}

static void parse_map_key(nf_yaml *yaml, nf_quaver_map *map)
{
    if (nf_yaml_key_is(yaml, "Mode")) {
        map->keys = parse_mode(yaml);
    } else if (nf_yaml_key_is(yaml, "HasScratchKey")) {
        map->has_scratch = nf_yaml_bool(yaml);
    } else if (nf_yaml_key_is(yaml, "BPMDoesNotAffectScrollVelocity")) {
        map->ignores_tempo = nf_yaml_bool(yaml);
    } else if (nf_yaml_key_is(yaml, "TimingPoints")) {
        parse_timing_points(yaml, &map->points);
    } else if (nf_yaml_key_is(yaml, "TimingGroups")) {
        parse_groups(yaml, map);
    } else if (nf_yaml_key_is(yaml, "CustomAudioSamples")) {
        parse_samples(yaml, &map->samples);
    } else if (nf_yaml_key_is(yaml, "SoundEffects")) {
        parse_sounds(yaml, map, NF_QUAVER_NO_OBJECT);
    } else if (nf_yaml_key_is(yaml, "HitObjects")) {
        for (nf_yaml_enter_list(yaml); nf_yaml_next_item(yaml);) {
            check_count(yaml, map->objects.count, NF_MAX_NOTES, "1,000,000 notes");
            parse_object(yaml, map);
        }
    } else {
        parse_group_key(yaml, &map->own);
    }
}

static bool parse_map(nf_source *source, nf_quaver_map *map, nf_chart *chart)
{
    map->own.initial_velocity = 1;
    nf_yaml yaml;
    nf_yaml_open(&yaml, source);
    for (nf_yaml_enter_map(&yaml); nf_yaml_next_key(&yaml);) {
        if (!parse_chart_key(&yaml, chart)) {
            parse_map_key(&yaml, map);
        }
    }
    bool parsed = !yaml.failed;
    nf_yaml_close(&yaml);
    return parsed;
}

// Nearly every map is faultless, so the first try holds back its messages and repairs nothing.
bool nf_quaver_parse(nf_source *source, nf_quaver_map *map, nf_chart *chart)
{
    nf_problems held = {0};
    nf_source trial = {.name = source->name, .text = source->text, .problems = &held};
    const bool is_faultless = parse_map(&trial, map, chart) && held.counts[NF_WARNING] == 0;
    free(trial.line_starts.items);
    nf_problems_clear(&held);
    if (is_faultless) {
        return true;
    }
    nf_quaver_map_free(map);
    nf_yaml_blank_bad_lines(source);
    return parse_map(source, map, chart);
}

static void free_group(nf_quaver_group *group)
{
    free(group->name);
    free(group->velocities.items);
    free(group->factors.items);
}

void nf_quaver_map_free(nf_quaver_map *map)
{
    NF_EACH (nf_quaver_object, object, map->objects) {
        free(object->group);
    }
    NF_EACH (nf_quaver_group, group, map->groups) {
        free_group(group);
    }
    free_group(&map->own);
    free(map->points.items);
    free(map->groups.items);
    free(map->objects.items);
    free(map->sounds.items);
    nf_strings_free(&map->samples);
    *map = (nf_quaver_map){0};
}
