// What a dimension's type fixes: its height, and the rules that differ between dimensions.
#pragma once

#include "sim/data/tags.h"
#include "sim/data/timeline_track.h"

enum { SC_LOWEST_Y = -2032, SC_HIGHEST_Y = 2031, SC_MAX_HEIGHT = 4064 };

typedef struct {
    int32_t min_y, height;
    bool has_sky_light, fast_lava, water_evaporates;
    int32_t logical_height; // that portals stay within
    double scale;           // how many of the overworld's blocks one of its own is
    bool portals_bring_piglins, has_ceiling, is_the_end, beds_explode, anchors_work;
    float sky_light_level; // before the time of day scales it
    float ambient_light;
    // A monster needs at most that block light, and at most a brightness drawn from that range.
    int32_t monster_block_light, monster_light_least, monster_light_most;
    sc_block_set infiniburn;
} sc_dimension_type;

// What follows the time of day in a dimension.
typedef struct {
    sc_timeline_track sky_light, sun_angle, slime_chance, hatch_chance, eyeblossom_open;
} sc_days;

sc_days sc_doc_days(sc_packs *packs, const sc_doc *from, const cJSON *field);

// One of the "attributes" of a dimension's type or of a biome. NULL if it has none such.
const cJSON *sc_find_attribute(const cJSON *owner, const char *name);

// `field` names a type or holds one.
sc_dimension_type sc_doc_dimension_type(sc_packs *packs, const sc_doc *from, const cJSON *field);

// The fields "min_y" and "height", which must be whole sections within the game's limits.
void sc_doc_height_range(const sc_doc *doc, const cJSON *object, int32_t *min_y, int32_t *height);
