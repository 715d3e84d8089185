// The rules of chance for snow, ice, rain and fire.
//
// Unverified: of these, the captured saves show only fire that lava started.
#include "goldens/saves/budgets/chance_rule.h"
#include "worldgen/biome/zoom.h"

// Returns the block light that the save has at the change. Its arrays begin one section below the
// chunk, and a missing one is dark.
static int block_light(const sc_change *change) {
    uint8_t *const *sections = change->saved->light[SC_LIGHT_LAYER_BLOCK];
    sc_pos pos = change->pos;
    const uint8_t *nibbles = sections ? sections[((pos.y - change->saved->min_y) >> 4) + 1] : NULL;
    int32_t index = sc_block_index(pos.x, pos.y, pos.z);
    return nibbles ? nibbles[index / 2] >> index % 2 * 4 & 15 : 0;
}

// Tells whether nothing above the change stops rain.
static bool is_under_sky(const sc_change *change) {
    for (int32_t y = change->pos.y + 1; y < sc_chunk_end_y(change->saved); y++) {
        sc_state state = sc_chunk_get(change->saved, change->pos.x, y, change->pos.z);
        if (sc_state_has(sc_known_state(state), SC_BLOCKS_MOTION | SC_HAS_FLUID))
            return false;
    }
    return true;
}

static bool is_freezing(const sc_change *change) {
    const sc_worldgen_dimension *world = &change->tile->generator->world;
    sc_pos quart = sc_zoomed_quart(world->zoom_seed, change->pos);
    const sc_tile_chunk *chunk =
        sc_tile_chunk_at(change->tile, (sc_chunk_pos){quart.x >> 2, quart.z >> 2});
    if (!chunk || !chunk->terrain)
        return false;
    const sc_biome *biome = &world->biomes->biomes.items[sc_chunk_biome(chunk->terrain, quart)];
    return sc_temperature_at(&world->temperature_noise, biome, change->pos) < SC_FREEZING_POINT;
}

// Snow on a block that should not be there is as wrong as that block.
static bool has_known_ground(const sc_change *change) {
    sc_pos below = sc_below(change->pos);
    return sc_is_accounted_for(change->tile, below) ||
           sc_state_has(sc_generated_block(change->tile, below), SC_BLOCKS_MOTION);
}

static int snow_layers(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SNOW) ? sc_state_get(state, SC_PROPERTY_LAYERS) + 1 : 0;
}

static double snow_or_ice_forms(const sc_change *change) {
    int layers = snow_layers(change->to), added = layers - snow_layers(change->from);
    bool is_snowfall =
        added > 0 && (added < layers || sc_had_room(change)) &&
        layers <= sc_change_game_rule(change, SC_RULE_MAX_SNOW_ACCUMULATION_HEIGHT) &&
        has_known_ground(change);
    bool is_frost = sc_state_is(change->to, SC_BLOCK_ICE) && sc_had_room(change) &&
                    (sc_state_is(change->from, SC_BLOCK_WATER) ||
                     sc_has_parent_in(change, sc_blocks_around(change->pos, 1), SC_BLOCK_WATER));
    if (!is_frost && !(is_snowfall && sc_survives_there(change, change->to)))
        return SC_IMPOSSIBLE;
    return is_freezing(change) && is_under_sky(change) ? MAX(added, 1) : SC_IMPOSSIBLE;
}

static bool can_melt(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SNOW) || sc_state_is(state, SC_BLOCK_ICE);
}

static double snow_or_ice_melts(const sc_change *change) {
    return sc_one_event_if(can_melt(change->from) && sc_is_empty_block(change->to) &&
                           block_light(change) >
                               (sc_state_is(change->from, SC_BLOCK_ICE) ? 10 : 11));
}

static bool can_fall(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FALLING;
}

static bool is_beside_chance(const sc_change *change) {
    SC_EACH_SIDE (side) {
        const sc_block_difference *other =
            sc_find_difference_at(change->tile, sc_step(change->pos, side));
        if (other && other->answer == SC_BY_CHANCE)
            return true;
    }
    return false;
}

// Ice that forms beside sand over water makes it fall, and more ice then closes the gap. The engine
// cannot show that from the saved blocks, among which the sand would stand.
static double sand_falls_through_ice(const sc_change *change) {
    if (can_fall(change->from))
        return sc_one_event_if(
            (sc_is_empty_block(change->to) || can_melt(change->to) || can_fall(change->to)) &&
            sc_had_room(change) && is_beside_chance(change) && is_freezing(change));
    sc_block_box above = {
        change->pos, {change->pos.x, change->tile->generator->world.sea_level + 1, change->pos.z}};
    return sc_one_event_if(can_fall(change->to) && sc_state_is(change->from, SC_BLOCK_WATER) &&
                           above.low.y < above.high.y && sc_has_spread_to(change, above));
}

static bool is_cauldron(sc_state state) {
    return g_str_has_suffix(sc_state_info(state)->name, "cauldron");
}

// Rain, snow or a stalactite fills a cauldron.
static double cauldron_fills(const sc_change *change) {
    if (!sc_tile_tagged(change->tile, SC_TAG_CAULDRONS, change->from) ||
        !sc_tile_tagged(change->tile, SC_TAG_CAULDRONS, change->to))
        return SC_IMPOSSIBLE;
    enum { DRIP_REACH = 11 };
    sc_block_box above = {change->pos, sc_step_by(change->pos, SC_UP, DRIP_REACH)};
    bool is_fuller = sc_state_is(change->from, SC_BLOCK_CAULDRON) ||
                     (sc_keeps_block(change) && sc_rise_of(change, SC_PROPERTY_LEVEL) > 0);
    return sc_one_event_if(
        is_fuller &&
        (is_under_sky(change) || sc_has_parent_in(change, above, SC_BLOCK_POINTED_DRIPSTONE)));
}

static bool is_fire(sc_state state) {
    return sc_state_is(state, SC_BLOCK_FIRE);
}

static double lightning_strikes(const sc_change *change) {
    return sc_one_event_if(is_fire(change->to) && sc_state_has(change->from, SC_IS_AIR) &&
                           change->tile->generator->type.has_sky_light && is_under_sky(change));
}

// Lava lights fires up to three blocks away, and those burn what is next to them. Whatever is that
// near has some of the lava's light, which saves looking around every missing leaf.
static bool is_near_heat(const sc_change *change) {
    sc_block_box around = sc_blocks_around(change->pos, 4);
    return block_light(change) > 0 && (sc_has_parent_in(change, around, SC_BLOCK_LAVA) ||
                                       sc_has_parent_in(change, around, SC_BLOCK_FIRE));
}

// Fire grows older, and goes out unless it is on a block such as netherrack. It spreads to air and
// to flammable blocks, and is often gone again when the world is saved.
static double fire_burns(const sc_change *change) {
    // Fluid may have flowed into the place of a burnt block.
    bool is_gone = sc_state_has(change->from, SC_IS_AIR) ? sc_state_has(change->to, SC_IS_AIR)
                                                         : sc_is_empty_block(change->to);
    if (!is_gone && !is_fire(change->to))
        return SC_IMPOSSIBLE;
    if (is_fire(change->from) && is_gone)
        return sc_one_event_if(!sc_block_set_contains(&change->tile->generator->type.infiniburn,
                                                      sc_saved_beside(change, SC_DOWN)));
    if (is_fire(change->from))
        return sc_one_event_if(sc_rise_of(change, SC_PROPERTY_AGE) >= 0);
    return sc_one_event_if(
        (sc_state_info(change->from)->burn_odds || sc_state_has(change->from, SC_IS_AIR)) &&
        (is_near_heat(change) || sc_has_spread_to(change, sc_blocks_around(change->pos, 2))));
}

// A chunk gets one try at precipitation for each 48 blocks that a section picks for random ticks. A
// forest fire takes some minutes to burn the thousand blocks that a chunk has.
const sc_chance_rule sc_weather_chances[] = {
    {"snow and ice form", snow_or_ice_forms, .rate = 2 * SC_SECTION_BLOCKS / 48.0},
    {"snow and ice melt", snow_or_ice_melts, can_melt, .rate = 1},
    {"sand falls as ice forms", sand_falls_through_ice, can_fall, .base = 2, .spreads = true},
    {"cauldrons fill", cauldron_fills, is_cauldron, .rate = 0.2},
    {"lightning strikes", lightning_strikes, .unit = SC_IN_FIRE_TICKS, .rate = 5.0 / 100000},
    {"fire burns", fire_burns, .unit = SC_IN_FIRE_TICKS, .rate = 0.25, .spreads = true},
    {0}};
