// The rules of chance for plants that spread to other blocks, or die off.
#include "goldens/saves/budgets/chance_rule.h"
#include "sim/data/light_traits.h"
#include "sim/light/light_engine.h"
#include "sim/world/rotation.h"

static bool is_grassy(sc_state state) {
    return sc_state_is(state, SC_BLOCK_GRASS_BLOCK) || sc_state_is(state, SC_BLOCK_MYCELIUM);
}

static bool is_nylium(sc_state state) {
    return sc_state_is(state, SC_BLOCK_CRIMSON_NYLIUM) ||
           sc_state_is(state, SC_BLOCK_WARPED_NYLIUM);
}

static bool is_ground_cover(sc_state state) {
    return is_grassy(state) || is_nylium(state);
}

// One layer of snow does grass no harm, but a full block of fluid does.
static bool smothers(sc_state above, sc_state ground) {
    if (is_grassy(ground) && above == sc_default_state(SC_BLOCK_SNOW))
        return false;
    return (is_grassy(ground) && sc_state_fluid[above].amount == 8) ||
           sc_state_light[above].dampening == SC_FULL_LIGHT ||
           sc_light_is_occluded(ground, SC_UP, above);
}

// The cover may have gone since, as sand does that falls.
static double ground_cover_dies(const sc_change *change) {
    if (!is_ground_cover(change->from) ||
        !sc_state_is(change->to, is_grassy(change->from) ? SC_BLOCK_DIRT : SC_BLOCK_NETHERRACK))
        return SC_IMPOSSIBLE;
    sc_pos above = sc_above(change->pos);
    return sc_one_event_if(sc_is_accounted_for(change->tile, above) &&
                           (smothers(sc_saved_block(change->tile, above), change->from) ||
                            smothers(sc_generated_block(change->tile, above), change->from)));
}

// A path turns into dirt under a solid block, such as a fence.
static bool was_dirt(const sc_change *change) {
    return sc_state_is(change->from, SC_BLOCK_DIRT) ||
           (sc_state_is(change->from, SC_BLOCK_DIRT_PATH) &&
            sc_state_has(sc_saved_beside(change, SC_UP), SC_IS_SOLID));
}

// Grass spreads to dirt from one block below that dirt, or from up to three above it.
static double grass_spreads(const sc_change *change) {
    if (!is_grassy(change->to) || !was_dirt(change))
        return SC_IMPOSSIBLE;
    sc_block_box parents = sc_blocks_around(change->pos, 1);
    parents.high.y += 2;
    sc_pos above = sc_above(change->pos);
    return sc_one_event_if(!smothers(sc_saved_block(change->tile, above), change->to) &&
                           sc_is_accounted_for(change->tile, above) &&
                           sc_has_parent_in(change, parents, sc_state_block[change->to]));
}

static bool is_leaves(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LEAVES;
}

// Tells whether generation left a way to a log through leaves whose distances fall all the way, and
// are below `limit`. Logs are not looked for in the save, so that the leaves of a tree that is
// missing or was felled are judged together with its trunk.
static bool leads_to_a_log(const sc_tile *tile, sc_pos pos, int limit) {
    SC_EACH_SIDE (side) {
        sc_pos next = sc_step(pos, side);
        sc_state state = sc_generated_block(tile, next);
        int distance = sc_state_get(state, SC_PROPERTY_DISTANCE) + 1;
        if (sc_tile_tagged(tile, SC_TAG_PREVENTS_NEARBY_LEAF_DECAY, state) ||
            (is_leaves(state) && distance < limit && leads_to_a_log(tile, next, distance)))
            return true;
    }
    return false;
}

// Leaves decay at a distance of 7. Generation leaves many distances wrong, so leaves that do not
// lead to a log may get that distance from an update, even if there is a log within reach.
static bool can_decay(const sc_change *change) {
    enum { FURTHEST = 6 };
    return is_leaves(change->from) && !sc_state_test(change->from, SC_PROPERTY_PERSISTENT) &&
           (sc_state_has(change->from, SC_TICKS_RANDOMLY) ||
            !leads_to_a_log(change->tile, change->pos, FURTHEST));
}

static double leaves_decay(const sc_change *change) {
    return sc_one_event_if(sc_is_empty_block(change->to) && can_decay(change));
}

static bool is_vine(sc_state state) {
    return sc_state_is(state, SC_BLOCK_VINE);
}

static bool gains_a_face(const sc_change *change) {
    SC_EACH_SIDE (side)
        if (sc_state_test(change->to, sc_side_property(side)) &&
            !sc_state_test(change->from, sc_side_property(side)))
            return true;
    return false;
}

// A vine gains a face, or puts a new vine above it, below it, beside it or round a corner.
static double vine_spreads(const sc_change *change) {
    if (!is_vine(change->to) || !sc_change_game_rule(change, SC_RULE_SPREAD_VINES))
        return SC_IMPOSSIBLE;
    if (is_vine(change->from))
        return sc_one_event_if(gains_a_face(change));
    sc_pos pos = change->pos;
    sc_block_box level = {{pos.x - 1, pos.y, pos.z - 1}, {pos.x + 1, pos.y, pos.z + 1}};
    bool had_room = sc_had_room(change) || can_decay(change);
    return sc_one_event_if(
        had_room &&
        (sc_has_parent_in(change, (sc_block_box){sc_below(pos), sc_above(pos)}, SC_BLOCK_VINE) ||
         sc_has_parent_in(change, level, SC_BLOCK_VINE) ||
         sc_reaches_missing_chunk(change, level)));
}

static bool is_mushroom(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BROWN_MUSHROOM) || sc_state_is(state, SC_BLOCK_RED_MUSHROOM);
}

// A new mushroom is at most five steps from its parent.
static double mushroom_spreads(const sc_change *change) {
    sc_block_box parents = sc_blocks_around(change->pos, 5);
    return sc_one_event_if(is_mushroom(change->to) && sc_had_room(change) &&
                           sc_survives_there(change, change->to) &&
                           (sc_has_parent_in(change, parents, sc_state_block[change->to]) ||
                            sc_reaches_missing_chunk(change, parents)));
}

// Grass tries four of 45 places on each random tick, and at most nine of those are open dirt.
const sc_chance_rule sc_spreading_chances[] = {
    {"leaves decay", leaves_decay, is_leaves, .rate = 1},
    {"grass and nylium die under cover", ground_cover_dies, is_ground_cover, .rate = 1},
    {"grass spreads", grass_spreads, is_grassy, .rate = 4 * 9.0 / 45, .reach = 1, .spreads = true},
    {"vines spread", vine_spreads, is_vine, .rate = 0.25, .reach = 1, .spreads = true},
    {"mushrooms spread", mushroom_spreads, is_mushroom, .rate = 1.0 / 25, .reach = 1,
     .spreads = true},
    {0}};
