#include "goldens/saves/order/likely_ticked.h"

#include "sim/tick/tick.h"

// A block that was generated as `from`, and is saved as `to`.
typedef struct {
    sc_readonly_view *save;
    const sc_chunk *generated;
    sc_pos pos;
    sc_state from, to;
} block_change;

// Returns the neighbouring block in the save.
static sc_state beside(const block_change *change, sc_direction side) {
    return sc_view_beside(&change->save->view, change->pos, side);
}

static bool is_air(sc_state state) {
    return sc_state_has(state, SC_IS_AIR);
}

static bool is_liquid(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LIQUID || sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN);
}

static bool is_air_or_liquid(sc_state state) {
    return is_air(state) || is_liquid(state);
}

static bool is_tagged(const block_change *change, sc_rule_tag tag, sc_state state) {
    return sc_tagged(&change->save->view, tag, state);
}

static bool becomes(const block_change *change, sc_block from, sc_block to) {
    return sc_state_is(change->from, from) && sc_state_is(change->to, to);
}

// Tells whether the two states are of one block, and differ in no other property.
static bool changes_only(const block_change *change, sc_property property) {
    return sc_state_block[change->from] == sc_state_block[change->to] &&
           sc_state_with(change->from, property, sc_state_get(change->to, property)) == change->to;
}

// Tells whether the fluid could have come in from above or from a side. A chunk that the save lacks
// may hold any fluid.
static bool is_fed_by(const block_change *change, sc_fluid_kind kind) {
    SC_EACH_SIDE (side)
        if (side != SC_DOWN &&
            (sc_state_fluid[beside(change, side)].kind == kind ||
             change->save->is_guessed[sc_near_of(change->save, sc_step(change->pos, side))]))
            return true;
    return false;
}

// Tells whether the save has such a block within `reach` on every axis, other than this one.
static bool is_near(const block_change *change, int32_t reach, bool (*is_wanted)(sc_state state)) {
    SC_EACH_POS (pos, sc_block_box_grow((sc_block_box){change->pos, change->pos}, reach))
        if (!sc_pos_equal(pos, change->pos) && is_wanted(sc_view_get(&change->save->view, pos)))
            return true;
    return false;
}

// Leaves may take any other `distance`. They may be gone only if they were generated at distance 6
// or 7, and no neighbour in the save would hold them.
static bool leaves_update_or_decay(const block_change *change) {
    enum { FURTHEST = 6 }; // the index of distance 7
    if (sc_family_of(change->from) != SC_FAMILY_LEAVES)
        return false;
    int distance = FURTHEST;
    SC_EACH_SIDE (side) {
        sc_state other = beside(change, side);
        if (is_tagged(change, SC_TAG_PREVENTS_NEARBY_LEAF_DECAY, other))
            distance = 0;
        else if (sc_family_of(other) == SC_FAMILY_LEAVES)
            distance = MIN(distance, sc_state_get(other, SC_PROPERTY_DISTANCE) + 1);
    }
    if (is_air_or_liquid(change->to))
        return distance == FURTHEST &&
               sc_state_get(change->from, SC_PROPERTY_DISTANCE) >= FURTHEST - 1;
    return changes_only(change, SC_PROPERTY_DISTANCE);
}

// Flowing fluid may drain away, and cave air next to fluid may have been flooded and drained. A
// block that is fed by a fluid may be waterlogged or replaced, but only water makes new sources.
static bool fluid_flows(const block_change *change) {
    sc_fluid from = sc_state_fluid[change->from], to = sc_state_fluid[change->to];
    if (is_air(change->to))
        return (is_liquid(change->from) && !from.source) ||
               (sc_state_is(change->from, SC_BLOCK_CAVE_AIR) && is_near(change, 1, is_liquid));
    if (!to.kind || !is_fed_by(change, to.kind))
        return false;
    if (!is_liquid(change->to))
        return changes_only(change, SC_PROPERTY_WATERLOGGED);
    return !sc_state_has(change->from, SC_BLOCKS_MOTION) && !from.source &&
           (!to.source || to.kind == SC_WATER);
}

static bool is_lava(sc_state state) {
    return sc_state_is(state, SC_BLOCK_LAVA);
}

static bool is_water(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER;
}

static bool is_or_was_lava(sc_state state) {
    return is_lava(state) || sc_state_is(state, SC_BLOCK_OBSIDIAN) ||
           sc_state_is(state, SC_BLOCK_COBBLESTONE);
}

// Lava and water make obsidian, cobblestone or stone. Either fluid may have drawn back since, so
// they are looked for some way off.
static bool lava_solidifies(const block_change *change) {
    sc_fluid from = sc_state_fluid[change->from];
    switch (sc_state_block[change->to]) {
    case SC_BLOCK_OBSIDIAN:
        return from.kind == SC_LAVA && from.source && is_near(change, 7, is_water);
    case SC_BLOCK_COBBLESTONE:
        return !sc_state_has(change->from, SC_BLOCKS_MOTION) && is_near(change, 3, is_water) &&
               is_near(change, 3, is_or_was_lava);
    case SC_BLOCK_STONE:
        return !sc_state_has(change->from, SC_BLOCKS_MOTION) && is_lava(beside(change, SC_UP));
    default: return false;
    }
}

static bool bubble_column_forms(const block_change *change) {
    sc_state below = beside(change, SC_DOWN);
    return is_air_or_liquid(change->from) && sc_state_is(change->to, SC_BLOCK_BUBBLE_COLUMN) &&
           (below == change->to ||
            is_tagged(change, SC_TAG_ENABLES_BUBBLE_COLUMN_DRAG_DOWN, below) ||
            is_tagged(change, SC_TAG_ENABLES_BUBBLE_COLUMN_PUSH_UP, below));
}

// The `dusted` property finds suspicious sand and gravel.
static bool has_gravity(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FALLING ||
           sc_family_of(state) == SC_FAMILY_CONCRETE_POWDER ||
           sc_has_property(state, SC_PROPERTY_DUSTED);
}

static sc_state generated_at(const block_change *change, int32_t y) {
    return sc_chunk_get(change->generated, change->pos.x, y, change->pos.z);
}

// Tells whether the block at this height was generated in a stack of falling blocks with a gap
// beneath.
static bool was_unsupported(const block_change *change, int32_t y) {
    if (!has_gravity(generated_at(change, y)))
        return false;
    while (has_gravity(generated_at(change, y)))
        y--;
    return sc_state_has(generated_at(change, y), SC_IS_REPLACEABLE);
}

// Either the block itself was free to fall, or the first solid block above it was, and has landed
// here.
static bool blocks_fall(const block_change *change) {
    int32_t y = change->pos.y;
    if (was_unsupported(change, y))
        return is_air_or_liquid(change->to) || has_gravity(change->to);
    if (!has_gravity(change->to) || !sc_state_has(change->from, SC_IS_REPLACEABLE))
        return false;
    while (sc_chunk_contains_y(change->generated, y) &&
           !sc_state_has(generated_at(change, y), SC_IS_SOLID))
        y++;
    return was_unsupported(change, y);
}

static bool is_grassy(sc_state state) {
    return sc_state_is(state, SC_BLOCK_GRASS_BLOCK) || sc_state_is(state, SC_BLOCK_MYCELIUM);
}

// Nylium dies under cover, and grass and mycelium spread to open dirt.
static bool ground_cover_changes(const block_change *change) {
    bool is_covered = sc_state_has(beside(change, SC_UP), SC_IS_OPAQUE_CUBE | SC_HAS_FLUID);
    if (is_tagged(change, SC_TAG_NYLIUM, change->from))
        return sc_state_is(change->to, SC_BLOCK_NETHERRACK) && is_covered;
    if (sc_state_is(change->from, SC_BLOCK_DIRT))
        return is_grassy(change->to) && !is_covered && is_near(change, 3, is_grassy);
    // Grass may turn to dirt whether it is covered or not, since sheep eat it.
    return is_grassy(change->from) && sc_state_is(change->to, SC_BLOCK_DIRT);
}

static bool is_bud(sc_state state) {
    sc_block block = sc_state_block[state];
    return block == SC_BLOCK_SMALL_AMETHYST_BUD || block == SC_BLOCK_MEDIUM_AMETHYST_BUD ||
           block == SC_BLOCK_LARGE_AMETHYST_BUD || block == SC_BLOCK_AMETHYST_CLUSTER;
}

// Amethyst buds grow on budding amethyst, and other blocks change one property by random ticks.
static bool plants_ripen(const block_change *change) {
    if (is_bud(change->to))
        return (is_air_or_liquid(change->from) || is_bud(change->from)) &&
               sc_state_is(beside(change, sc_opposite(sc_facing(change->to))),
                           SC_BLOCK_BUDDING_AMETHYST);
    return (changes_only(change, SC_PROPERTY_AGE) &&
            sc_state_has(change->from, SC_TICKS_RANDOMLY)) ||
           changes_only(change, SC_PROPERTY_STAGE) || changes_only(change, SC_PROPERTY_MOISTURE) ||
           changes_only(change, SC_PROPERTY_LEAVES);
}

// Kelp, sugar cane, vines, dripstone and the like extend from a block of their own family. Only
// wall vines do so sideways, and they also gain faces.
static bool plants_grow(const block_change *change) {
    sc_family family = sc_family_of(change->to);
    if (family != SC_FAMILY_GROWING_PLANT && family != SC_FAMILY_STALK &&
        family != SC_FAMILY_VINE && family != SC_FAMILY_SPELEOTHEM)
        return false;
    if (family == SC_FAMILY_VINE && sc_family_of(change->from) == family)
        return true;
    if (!is_air_or_liquid(change->from) && sc_family_of(change->from) != family)
        return false;
    SC_EACH_SIDE (side)
        if (sc_family_of(beside(change, side)) == family &&
            (family == SC_FAMILY_VINE || !sc_is_horizontal(side)))
            return true;
    return false;
}

static bool is_mushroom(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BROWN_MUSHROOM) || sc_state_is(state, SC_BLOCK_RED_MUSHROOM);
}

// Returns the light level that the save has at the block. Its arrays begin one section below the
// chunk. A missing array means darkness for block light, but for sky light it has to be worked out.
static int stored_light(const block_change *change, sc_light_kind kind) {
    const sc_chunk *saved = change->save->chunks[SC_NEAR_SELF];
    int32_t section = (change->pos.y - saved->min_y) >> 4,
            index = sc_block_index(change->pos.x, change->pos.y, change->pos.z);
    if (!saved->light[kind])
        return 0;
    const uint8_t *nibbles = saved->light[kind][section + 1];
    if (nibbles || kind == SC_LIGHT_LAYER_BLOCK)
        return nibbles ? nibbles[index / 2] >> index % 2 * 4 & 15 : 0;
    uint8_t levels[SC_SECTION_BLOCKS];
    sc_chunk_read_light(saved, kind, section, levels);
    return levels[index];
}

// A mushroom breaks in bright light, and a new one may appear near another.
static bool mushrooms_spread_or_wither(const block_change *change) {
    enum { TOO_BRIGHT = 13 };
    if (is_mushroom(change->from))
        return is_air(change->to) && MAX(stored_light(change, SC_LIGHT_LAYER_BLOCK),
                                         stored_light(change, SC_LIGHT_LAYER_SKY)) >= TOO_BRIGHT;
    return is_air(change->from) && is_mushroom(change->to) && is_near(change, 5, is_mushroom);
}

static bool is_fire(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FIRE;
}

static bool is_hot(sc_state state) {
    return is_fire(state) || is_lava(state);
}

// Fire ages or goes out. Near fire or lava, air may catch fire, and a flammable block may catch
// fire or be gone.
static bool fire_burns(const block_change *change) {
    if (is_fire(change->from))
        return is_fire(change->to) || is_air(change->to);
    bool could_have_burnt = is_air(change->from) && is_fire(change->to);
    if (sc_state_info(change->from)->burn_odds)
        could_have_burnt = is_fire(change->to) || is_air(change->to);
    return could_have_burnt && stored_light(change, SC_LIGHT_LAYER_BLOCK) > 0 &&
           is_near(change, 3, is_hot);
}

static bool is_under_sky(const block_change *change) {
    const int16_t *heights = change->save->chunks[SC_NEAR_SELF]->heightmaps[SC_MOTION_BLOCKING];
    return heights && heights[sc_column_index(change->pos.x, change->pos.z)] <= change->pos.y + 1;
}

static bool snow_or_ice_forms(const block_change *change) {
    return (becomes(change, SC_BLOCK_AIR, SC_BLOCK_SNOW) ||
            becomes(change, SC_BLOCK_WATER, SC_BLOCK_ICE)) &&
           is_under_sky(change);
}

// Mobs, the time of day and block entities switch these properties with no help from a player.
static bool state_switches(const block_change *change) {
    static const sc_property properties[] = {SC_PROPERTY_OPEN,
                                             SC_PROPERTY_LIT,
                                             SC_PROPERTY_OCCUPIED,
                                             SC_PROPERTY_HONEY_LEVEL,
                                             SC_PROPERTY_SCULK_SENSOR_PHASE,
                                             SC_PROPERTY_VAULT_STATE,
                                             SC_PROPERTY_TRIAL_SPAWNER_STATE,
                                             SC_PROPERTY_CREAKING_HEART_STATE,
                                             SC_PROPERTY_POTENT_SULFUR_STATE};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        if (changes_only(change, properties[i]))
            return true;
    return becomes(change, SC_BLOCK_CLOSED_EYEBLOSSOM, SC_BLOCK_OPEN_EYEBLOSSOM);
}

static bool copper_weathers(const block_change *change) {
    sc_block next = sc_state_info(change->from)->weathered;
    return next != SC_BLOCK_AIR && sc_state_as(change->from, next) == change->to;
}

// Shape updates from the neighbours in the save give exactly the saved state.
static bool shape_updates(const block_change *change) {
    return sc_readonly_view_update_shape(change->save, change->pos, change->from) == change->to;
}

// Some blocks break a tick after they lose their support, so shape updates alone do not remove
// them.
static bool cannot_survive(const block_change *change) {
    const sc_block_rules *rules = sc_vanilla_rules.families[sc_family_of(change->from)];
    return is_air_or_liquid(change->to) && rules->can_survive &&
           !rules->can_survive(&change->save->view, change->pos, change->from);
}

// A block is counted under the first transition that explains it. The names appear in reports.
static const struct {
    const char *name;
    bool (*explains)(const block_change *change);
} transitions[] = {
    {"leaves settle", leaves_update_or_decay},
    {"fluid flows", fluid_flows},
    {"lava sets", lava_solidifies},
    {"bubbles rise", bubble_column_forms},
    {"blocks fall", blocks_fall},
    {"ground cover changes", ground_cover_changes},
    {"plants ripen", plants_ripen},
    {"plants lengthen", plants_grow},
    {"fire burns", fire_burns},
    {"snow and ice form", snow_or_ice_forms},
    {"blocks switch", state_switches},
    {"copper weathers", copper_weathers},
    {"mushrooms spread or wither", mushrooms_spread_or_wither},
    {"shapes follow", shape_updates},
    {"blocks lose their hold", cannot_survive},
};
static_assert(G_N_ELEMENTS(transitions) == SC_TRANSITIONS, "the header counts them");

const char *sc_transition_name(int transition) {
    return transitions[transition].name;
}

int sc_find_transition(sc_readonly_view *save, const sc_chunk *generated, sc_pos pos) {
    const sc_chunk *saved = save->chunks[SC_NEAR_SELF];
    block_change change = {save, generated, pos, sc_chunk_get(generated, pos.x, pos.y, pos.z),
                           sc_chunk_get(saved, pos.x, pos.y, pos.z)};
    if (saved->status != SC_STATUS_FULL || change.to >= SC_STATE_COUNT)
        return -1;
    for (int i = 0; i < SC_TRANSITIONS; i++)
        if (transitions[i].explains(&change))
            return i;
    return -1;
}
