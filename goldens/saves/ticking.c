#include "goldens/saves/ticking.h"

#include "sim/tick/tick.h"

typedef struct {
    sc_readonly_view *save;
    const sc_chunk *generated;
    sc_pos pos;
    sc_state from, to;
} change;

static sc_state beside(const change *it, sc_direction side) {
    return sc_view_beside(&it->save->view, it->pos, side);
}

static bool is_air(sc_state state) {
    return sc_state_has(state, SC_IS_AIR);
}

static bool is_liquid(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LIQUID || sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN);
}

static bool is_open(sc_state state) {
    return is_air(state) || is_liquid(state);
}

static bool is_tagged(const change *it, sc_rule_tag tag, sc_state state) {
    return sc_tagged(&it->save->view, tag, state);
}

static bool becomes(const change *it, sc_block from, sc_block to) {
    return sc_state_is(it->from, from) && sc_state_is(it->to, to);
}

static bool changes_only(const change *it, sc_property property) {
    return sc_state_block[it->from] == sc_state_block[it->to] &&
           sc_state_with(it->from, property, sc_state_get(it->to, property)) == it->to;
}

// From above or from a side; or perhaps from a chunk that the save lacks.
static bool is_fed_by(const change *it, sc_fluid_kind kind) {
    SC_EACH_SIDE (side)
        if (side != SC_DOWN && (sc_state_fluid[beside(it, side)].kind == kind ||
                                it->save->is_guessed[sc_near_of(it->save, sc_step(it->pos, side))]))
            return true;
    return false;
}

static bool is_near(const change *it, int32_t reach, bool (*is_wanted)(sc_state state)) {
    SC_EACH_POS (pos, sc_block_box_grow((sc_block_box){it->pos, it->pos}, reach))
        if (!sc_pos_equal(pos, it->pos) && is_wanted(sc_view_get(&it->save->view, pos)))
            return true;
    return false;
}

static bool leaves_settle(const change *it) {
    enum { FURTHEST = 6 }; // the index of distance 7
    if (sc_family_of(it->from) != SC_FAMILY_LEAVES)
        return false;
    int distance = FURTHEST;
    SC_EACH_SIDE (side) {
        sc_state other = beside(it, side);
        if (is_tagged(it, SC_TAG_PREVENTS_NEARBY_LEAF_DECAY, other))
            distance = 0;
        else if (sc_family_of(other) == SC_FAMILY_LEAVES)
            distance = MIN(distance, sc_state_get(other, SC_PROPERTY_DISTANCE) + 1);
    }
    if (is_open(it->to))
        return distance == FURTHEST && sc_state_get(it->from, SC_PROPERTY_DISTANCE) >= FURTHEST - 1;
    return changes_only(it, SC_PROPERTY_DISTANCE);
}

static bool fluid_flows(const change *it) {
    sc_fluid from = sc_state_fluid[it->from], to = sc_state_fluid[it->to];
    if (is_air(it->to))
        return (is_liquid(it->from) && !from.source) ||
               (sc_state_is(it->from, SC_BLOCK_CAVE_AIR) && is_near(it, 1, is_liquid));
    if (!to.kind || !is_fed_by(it, to.kind))
        return false;
    if (!is_liquid(it->to))
        return changes_only(it, SC_PROPERTY_WATERLOGGED);
    return !sc_state_has(it->from, SC_BLOCKS_MOTION) && !from.source &&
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

// Either fluid may have drawn back since.
static bool lava_sets(const change *it) {
    sc_fluid from = sc_state_fluid[it->from];
    switch (sc_state_block[it->to]) {
    case SC_BLOCK_OBSIDIAN: return from.kind == SC_LAVA && from.source && is_near(it, 7, is_water);
    case SC_BLOCK_COBBLESTONE:
        return !sc_state_has(it->from, SC_BLOCKS_MOTION) && is_near(it, 3, is_water) &&
               is_near(it, 3, is_or_was_lava);
    case SC_BLOCK_STONE:
        return !sc_state_has(it->from, SC_BLOCKS_MOTION) && is_lava(beside(it, SC_UP));
    default: return false;
    }
}

static bool bubbles_rise(const change *it) {
    sc_state below = beside(it, SC_DOWN);
    return is_open(it->from) && sc_state_is(it->to, SC_BLOCK_BUBBLE_COLUMN) &&
           (below == it->to || is_tagged(it, SC_TAG_ENABLES_BUBBLE_COLUMN_DRAG_DOWN, below) ||
            is_tagged(it, SC_TAG_ENABLES_BUBBLE_COLUMN_PUSH_UP, below));
}

static bool falls(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FALLING ||
           sc_family_of(state) == SC_FAMILY_CONCRETE_POWDER ||
           sc_has_property(state, SC_PROPERTY_DUSTED);
}

static sc_state generated_at(const change *it, int32_t y) {
    return sc_chunk_get(it->generated, it->pos.x, y, it->pos.z);
}

// It was generated in a stack of such blocks with a gap beneath.
static bool hung_loose(const change *it, int32_t y) {
    if (!falls(generated_at(it, y)))
        return false;
    while (falls(generated_at(it, y)))
        y--;
    return sc_state_has(generated_at(it, y), SC_IS_REPLACEABLE);
}

static bool blocks_fall(const change *it) {
    int32_t y = it->pos.y;
    if (hung_loose(it, y))
        return is_open(it->to) || falls(it->to);
    if (!falls(it->to) || !sc_state_has(it->from, SC_IS_REPLACEABLE))
        return false;
    while (sc_chunk_holds_y(it->generated, y) && !sc_state_has(generated_at(it, y), SC_IS_SOLID))
        y++;
    return hung_loose(it, y);
}

static bool is_grassy(sc_state state) {
    return sc_state_is(state, SC_BLOCK_GRASS_BLOCK) || sc_state_is(state, SC_BLOCK_MYCELIUM);
}

static bool cover_changes(const change *it) {
    bool is_smothered = sc_state_has(beside(it, SC_UP), SC_IS_OPAQUE_CUBE | SC_HAS_FLUID);
    if (is_tagged(it, SC_TAG_NYLIUM, it->from))
        return sc_state_is(it->to, SC_BLOCK_NETHERRACK) && is_smothered;
    if (sc_state_is(it->from, SC_BLOCK_DIRT))
        return is_grassy(it->to) && !is_smothered && is_near(it, 3, is_grassy);
    // Sheep graze where nothing covers it.
    return is_grassy(it->from) && sc_state_is(it->to, SC_BLOCK_DIRT);
}

static bool is_bud(sc_state state) {
    sc_block block = sc_state_block[state];
    return block == SC_BLOCK_SMALL_AMETHYST_BUD || block == SC_BLOCK_MEDIUM_AMETHYST_BUD ||
           block == SC_BLOCK_LARGE_AMETHYST_BUD || block == SC_BLOCK_AMETHYST_CLUSTER;
}

static bool plants_ripen(const change *it) {
    if (is_bud(it->to))
        return (is_open(it->from) || is_bud(it->from)) &&
               sc_state_is(beside(it, sc_opposite(sc_facing(it->to))), SC_BLOCK_BUDDING_AMETHYST);
    return (changes_only(it, SC_PROPERTY_AGE) && sc_state_has(it->from, SC_TICKS_RANDOMLY)) ||
           changes_only(it, SC_PROPERTY_STAGE) || changes_only(it, SC_PROPERTY_MOISTURE) ||
           changes_only(it, SC_PROPERTY_LEAVES);
}

static bool plants_lengthen(const change *it) {
    sc_family family = sc_family_of(it->to);
    if (family != SC_FAMILY_STRAND && family != SC_FAMILY_STALK && family != SC_FAMILY_VINE &&
        family != SC_FAMILY_SPELEOTHEM)
        return false;
    if (family == SC_FAMILY_VINE && sc_family_of(it->from) == family)
        return true;
    if (!is_open(it->from) && sc_family_of(it->from) != family)
        return false;
    SC_EACH_SIDE (side)
        if (sc_family_of(beside(it, side)) == family &&
            (family == SC_FAMILY_VINE || !sc_is_horizontal(side)))
            return true;
    return false;
}

static bool is_mushroom(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BROWN_MUSHROOM) || sc_state_is(state, SC_BLOCK_RED_MUSHROOM);
}

static int stored_light(const change *it, sc_light_kind kind) {
    const sc_chunk *saved = it->save->chunks[SC_NEAR_SELF];
    int32_t section = (it->pos.y - saved->min_y) >> 4,
            index = sc_block_index(it->pos.x, it->pos.y, it->pos.z);
    if (!saved->light[kind])
        return 0;
    const uint8_t *nibbles = saved->light[kind][section + 1];
    if (nibbles || kind == SC_LIGHT_OF_BLOCKS)
        return nibbles ? nibbles[index / 2] >> index % 2 * 4 & 15 : 0;
    uint8_t levels[SC_SECTION_BLOCKS];
    sc_chunk_read_light(saved, kind, section, levels);
    return levels[index];
}

static bool mushrooms_move(const change *it) {
    enum { TOO_BRIGHT = 13 };
    if (is_mushroom(it->from))
        return is_air(it->to) && MAX(stored_light(it, SC_LIGHT_OF_BLOCKS),
                                     stored_light(it, SC_LIGHT_OF_SKY)) >= TOO_BRIGHT;
    return is_air(it->from) && is_mushroom(it->to) && is_near(it, 5, is_mushroom);
}

static bool is_fire(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FIRE;
}

static bool is_hot(sc_state state) {
    return is_fire(state) || is_lava(state);
}

static bool fire_burns(const change *it) {
    if (is_fire(it->from))
        return is_fire(it->to) || is_air(it->to);
    return (sc_state_info(it->from)->burn_odds ? is_fire(it->to) || is_air(it->to)
                                               : is_air(it->from) && is_fire(it->to)) &&
           stored_light(it, SC_LIGHT_OF_BLOCKS) > 0 && is_near(it, 3, is_hot);
}

static bool is_under_sky(const change *it) {
    const int16_t *heights = it->save->chunks[SC_NEAR_SELF]->heightmaps[SC_MOTION_BLOCKING];
    return heights && heights[sc_column_index(it->pos.x, it->pos.z)] <= it->pos.y + 1;
}

static bool weather_acts(const change *it) {
    return (becomes(it, SC_BLOCK_AIR, SC_BLOCK_SNOW) ||
            becomes(it, SC_BLOCK_WATER, SC_BLOCK_ICE)) &&
           is_under_sky(it);
}

static bool is_used(const change *it) {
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
        if (changes_only(it, properties[i]))
            return true;
    return becomes(it, SC_BLOCK_CLOSED_EYEBLOSSOM, SC_BLOCK_OPEN_EYEBLOSSOM);
}

static bool copper_weathers(const change *it) {
    sc_block next = sc_state_info(it->from)->weathered;
    return next != SC_BLOCK_AIR && sc_state_as(it->from, next) == it->to;
}

static bool shape_follows(const change *it) {
    return sc_still_fit(it->save, it->pos, it->from) == it->to;
}

// Some blocks break a tick after they lose their hold, and not at once.
static bool loses_hold(const change *it) {
    const sc_block_rules *rules = sc_vanilla_rules.families[sc_family_of(it->from)];
    return is_open(it->to) && rules->can_survive &&
           !rules->can_survive(&it->save->view, it->pos, it->from);
}

static const struct {
    const char *name;
    bool (*explains)(const change *it);
} transitions[] = {
    {"leaves settle", leaves_settle},
    {"fluid flows", fluid_flows},
    {"lava sets", lava_sets},
    {"bubbles rise", bubbles_rise},
    {"blocks fall", blocks_fall},
    {"ground cover changes", cover_changes},
    {"plants ripen", plants_ripen},
    {"plants lengthen", plants_lengthen},
    {"fire burns", fire_burns},
    {"snow and ice form", weather_acts},
    {"blocks switch", is_used},
    {"copper weathers", copper_weathers},
    {"mushrooms spread or wither", mushrooms_move},
    {"shapes follow", shape_follows},
    {"blocks lose their hold", loses_hold},
};
static_assert(G_N_ELEMENTS(transitions) == SC_TRANSITIONS, "the header counts them");

const char *sc_transition_name(int transition) {
    return transitions[transition].name;
}

int sc_find_transition(sc_readonly_view *save, const sc_chunk *generated, sc_pos pos) {
    const sc_chunk *saved = save->chunks[SC_NEAR_SELF];
    change it = {save, generated, pos, sc_chunk_get(generated, pos.x, pos.y, pos.z),
                 sc_chunk_get(saved, pos.x, pos.y, pos.z)};
    for (int i = 0; i < SC_TRANSITIONS && saved->status == SC_STATUS_FULL && it.to < SC_STATE_COUNT;
         i++)
        if (transitions[i].explains(&it))
            return i;
    return -1;
}
