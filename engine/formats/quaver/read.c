#include "formats/quaver/read.h"

#include "formats/quaver/map.h"

// A long mine becomes a row of mines. Each is live for 50 ms, and a press seldom fits between.
enum { MINE_SPACING_MS = 100 };
// Every group gets a copy of the global group's changes, so a small file could ask for billions.
enum { MAX_COPIED_CHANGES = 4000000 };
#define MAX_ZOOM 1e9

static bool check_essentials(nf_source *source, const nf_quaver_map *map)
{
    const char *missing = NULL;
    if (map->keys == 0) {
        missing = "Mode";
    } else if (map->objects.count == 0) {
        missing = "HitObjects";
    } else if (map->points.count == 0) {
        nf_source_warn(source, 0, "this Quaver map has no TimingPoints, so it has no bar lines");
    }
    return !missing || nf_source_error(source, 0, "this Quaver map has no %s", missing);
}

// The scratch key has the highest number, and keeps it.
static int lane_of(const nf_quaver_map *map, const nf_quaver_object *object)
{
    int lanes = map->keys + map->has_scratch;
    if (isnan(object->lane) || object->lane < 1 || object->lane > lanes) {
        return NF_NO_LANE;
    }
    return (int)object->lane - 1;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const nf_quaver_group *)a)->name, ((const nf_quaver_group *)b)->name);
}

static int group_against_name(const void *group, const void *name)
{
    return strcmp(((const nf_quaver_group *)group)->name, name);
}

static nf_quaver_group *find_group(const nf_quaver_map *map, const char *name)
{
    size_t rank = NF_UPPER_BOUND(map->groups, name, group_against_name);
    nf_quaver_group *group = rank > 0 ? &map->groups.items[rank - 1] : NULL;
    return group && strcmp(group->name, name) == 0 ? group : NULL;
}

// The chart gets only the groups that its notes use. An unknown name means the map's own.
static uint16_t use_group(nf_quaver_map *map, const char *name, nf_chart *chart)
{
    nf_quaver_group *group = name ? find_group(map, name) : NULL;
    if (group && group->index == 0) {
        group->index = (uint16_t)chart->groups.count;
        NF_PUSH(chart->groups, (nf_scroll_group){0});
    }
    return group ? group->index : 0;
}

static void add_mines(nf_source *source, const nf_quaver_map *map, nf_chart *chart, nf_note mine,
                      double from_ms, double until_ms)
{
    double gaps = ceil((until_ms - from_ms) / MINE_SPACING_MS);
    if (gaps > 0 && (!nf_is_within_time_limit(mine.start) || !nf_is_within_time_limit(mine.end) ||
                     gaps + (double)(chart->notes.count + map->objects.count) > NF_MAX_NOTES)) {
        nf_source_warn(source, mine.source, "this mine is too long, so only its start is kept");
        gaps = 0;
    }
    mine.type = NF_MINE;
    for (int i = 0; i <= gaps; i++) {
        mine.start = mine.end = nf_moment_at_ms(from_ms + (until_ms - from_ms) * i / fmax(gaps, 1));
        NF_PUSH(chart->notes, mine);
    }
}

static void add_object(nf_source *source, nf_quaver_map *map, const nf_quaver_object *object,
                       nf_chart *chart)
{
    int lane = lane_of(map, object);
    if (lane == NF_NO_LANE) {
        nf_source_warn(source, object->source,
                       "this object is left out; its Lane must be from 1 to %d", chart->keys);
        return;
    }
    if (isnan(object->start_ms)) {
        return;
    }
    bool is_long = object->end_ms > 0 && object->end_ms > object->start_ms;
    if (object->end_ms != 0 && !isnan(object->end_ms) && !is_long) {
        nf_source_warn(source, object->source,
                       "this object's EndTime is ignored; it must be later than its StartTime");
    }
    double end_ms = is_long ? object->end_ms : object->start_ms;
    nf_note note = {
        .start = nf_moment_at_ms(object->start_ms),
        .end = nf_moment_at_ms(end_ms),
        .source = object->source,
        .group = use_group(map, object->group, chart),
        .lane = (uint8_t)lane,
        .type = is_long ? NF_HOLD : NF_TAP,
    };
    if (object->is_mine) {
        add_mines(source, map, chart, note, object->start_ms, end_ms);
    } else {
        NF_PUSH(chart->notes, note);
    }
}

static void add_cue(const nf_quaver_map *map, const nf_quaver_sound *sound, nf_chart *chart)
{
    if (sound->sample < 1 || sound->sample > (double)map->samples.count) {
        return;
    }
    nf_cue cue = {
        .at = nf_moment_at_ms(sound->ms),
        .sound = (uint32_t)sound->sample - 1,
        .volume = sound->percent > 0 ? (float)(fmin(sound->percent, 100) / 100) : 1,
        .lane = NF_NO_LANE,
    };
    if (sound->object != NF_QUAVER_NO_OBJECT) {
        const nf_quaver_object *object = &map->objects.items[sound->object];
        if (isnan(object->start_ms)) {
            return;
        }
        cue.at = nf_moment_at_ms(object->start_ms);
        cue.lane = lane_of(map, object);
    }
    NF_PUSH(chart->cues, cue);
}

static void add_sounds(const nf_quaver_map *map, nf_chart *chart)
{
    NF_EACH (char *const, path, map->samples) {
        NF_PUSH(chart->sounds, (nf_sound){.file = nf_string_copy(*path)});
    }
    NF_EACH (const nf_quaver_sound, sound, map->sounds) {
        add_cue(map, sound, chart);
    }
    NF_EACH (const nf_quaver_object, object, map->objects) {
        const int lane = lane_of(map, object);
        if (lane != NF_NO_LANE && !isnan(object->start_ms) && !object->is_mine) {
            const nf_hit_sound normal = {
                .us = nf_moment_at_ms(object->start_ms).us, .volume = 1, .lane = (uint8_t)lane};
            nf_import_add_hit_sounds(chart, normal, object->hit_sounds, NF_SAMPLES_NORMAL,
                                     object->has_keysound);
        }
    }
}

static void merge(nf_velocities *into, const nf_velocities *more)
{
    NF_EACH (const nf_velocity, entry, *more) {
        NF_PUSH(*into, *entry);
    }
    nf_velocities_sort(into);
}

// Factors are key frames: the zoom jumps to the first, and slides from each to the next.
static void add_zoom(const nf_velocities *factors, nf_scroll_group *group)
{
    const double limit_ms = (double)NF_MAX_TIME_US / NF_MS;
    NF_EACH (const nf_velocity, factor, *factors) {
        nf_moment until = nf_moment_at_ms(NF_CLAMP(factor->ms, -limit_ms, limit_ms));
        nf_moment from = group->zoom.count > 0 ? NF_LAST(group->zoom).until : until;
        double scale = NF_CLAMP(factor->multiplier, -MAX_ZOOM, MAX_ZOOM);
        NF_PUSH(group->zoom, (nf_zoom_change){from, until, scale});
    }
}

static void fill_group(const nf_quaver_group *group, const nf_quaver_group *global,
                       nf_scroll_group *out)
{
    nf_velocities velocities = {0};
    nf_velocities factors = {0};
    NF_PUSH(velocities, (nf_velocity){-INFINITY, group->initial_velocity});
    merge(&velocities, &group->velocities);
    merge(&factors, &group->factors);
    if (global && global != group) {
        merge(&velocities, &global->velocities);
        merge(&factors, &global->factors);
    }
    nf_velocities_to_scroll(&velocities, out);
    add_zoom(&factors, out);
    free(velocities.items);
    free(factors.items);
}

static bool add_scrolling(nf_source *source, nf_quaver_map *map, nf_chart *chart)
{
    const nf_quaver_group *global = find_group(map, "$Global");
    size_t global_changes = global ? global->velocities.count + global->factors.count : 0;
    if (global_changes > MAX_COPIED_CHANGES / chart->groups.count) {
        return nf_source_error(source, 0,
                               "$Global, copied to each timing group, is past the limit of "
                               "4,000,000 scroll changes");
    }
    if (!map->ignores_tempo) {
        nf_velocities_sort(&map->own.velocities);
        nf_velocities_follow_tempo(&map->own.velocities, &map->points, chart);
    }
    fill_group(&map->own, global, &chart->groups.items[0]);
    NF_EACH (nf_quaver_group, group, map->groups) {
        if (group->index > 0) {
            fill_group(group, global, &chart->groups.items[group->index]);
        }
    }
    return true;
}

static bool fill_chart(nf_source *source, nf_quaver_map *map, nf_chart *chart)
{
    chart->keys = map->keys + map->has_scratch;
    chart->scratch_lanes = map->has_scratch ? 1U << map->keys : 0;
    if (nf_equal_nocase(nf_chart_text(chart, NF_AUDIO), "virtual")) { // As converted from osu!.
        nf_chart_set_text(chart, NF_AUDIO, "");
    }
    NF_SORT(map->groups, by_name);
    NF_EACH (const nf_quaver_object, object, map->objects) {
        add_object(source, map, object, chart);
    }
    nf_import_drop_far_notes(source, &chart->notes);
    if (chart->notes.count == 0) {
        return nf_source_error(source, 0, "none of this map's HitObjects can be played");
    }
    nf_timing_points_sort(&map->points);
    nf_timing_points_to_tempo(&map->points, chart);
    return add_scrolling(source, map, chart);
}

nf_read_result nf_quaver_read(const nf_import *import, nf_song *song)
{
    NF_PUSH(*song, nf_chart_make());
    nf_chart *chart = &NF_LAST(*song);
    nf_source source = nf_source_open(import->name, import->bytes, import->problems);
    nf_quaver_map map = {0};
    bool read = nf_quaver_parse(&source, &map, chart) && check_essentials(&source, &map) &&
                fill_chart(&source, &map, chart);
    if (read && !import->without_cues) {
        add_sounds(&map, chart);
    }
    read = read && nf_import_finish(&source, chart, 0);
    nf_quaver_map_free(&map);
    nf_source_close(&source);
    return read ? NF_READ_OK : NF_READ_BROKEN;
}
