// Reading a pack's dimension type: the height of a dimension, and the rules that differ between
// dimensions.
#pragma once

#include "sim/data/tags.h"
#include "sim/data/timeline_track.h"

// These are the game's limits for any dimension.
enum { SC_LOWEST_Y = -2032, SC_HIGHEST_Y = 2031, SC_MAX_HEIGHT = 4064 };

// What simctl uses of a DimensionType and its environment attributes.
typedef struct {
    int32_t min_y, height;
    bool has_sky_light, fast_lava, water_evaporates;
    int32_t logical_height; // the height that portals stay within
    double scale;           // how many of the overworld's blocks one of its own is
    bool portals_spawn_piglins, has_ceiling, is_the_end, anchors_work;
    bool piglins_zombify, snow_golems_melt;
    bool beds_explode, straw_beds_break; // when they are used
    float sky_light_level;               // before the time of day scales it
    float ambient_light;
    // To spawn, a monster needs block light of at most the first value, and a brightness of at most
    // a number that is drawn between the other two.
    int32_t monster_block_light, monster_light_min, monster_light_max;
    sc_block_set infiniburn; // the blocks on which fire burns for ever
} sc_dimension_type;

// The values that follow the time of day in a dimension.
typedef struct {
    sc_timeline_track sky_light, sun_angle, slime_chance, hatch_chance, eyeblossom_open;
    sc_timeline_track monsters_burn, creaking_active, bees_stay_in;
} sc_day_timelines;

// Reads them from the timelines of a dimension type. `field` names the type or holds it.
sc_day_timelines sc_doc_day_timelines(sc_packs *packs, const sc_doc *from, const cJSON *field);

// Returns one of the environment attributes of a dimension type or a biome, or NULL if it does not
// set that one.
const cJSON *sc_find_attribute(const cJSON *owner, const char *name);

// Reads a dimension type. `field` names the type or holds it.
sc_dimension_type sc_doc_dimension_type(sc_packs *packs, const sc_doc *from, const cJSON *field);

// Reads the fields "min_y" and "height", which must be whole sections within the game's limits.
void sc_doc_height_range(const sc_doc *doc, const cJSON *object, int32_t *min_y, int32_t *height);
