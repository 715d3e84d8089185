// The rules of chance for the portals that the game builds while it runs.
#include "goldens/saves/budgets/chance_rule.h"

static bool is_nether_portal(sc_state state) {
    return sc_state_is(state, SC_BLOCK_NETHER_PORTAL);
}

// Any entity that goes through a portal may have one built on the other side, with a frame and
// perhaps a ledge and some room. Generation never places the portal block itself.
static double nether_portal_forms(const sc_change *change) {
    bool is_part = sc_state_is(change->to, SC_BLOCK_OBSIDIAN) || sc_is_empty_block(change->to);
    return sc_one_event_if(is_nether_portal(change->to) ||
                           (is_part && sc_has_parent_in(change, sc_blocks_around(change->pos, 1),
                                                        SC_BLOCK_NETHER_PORTAL)));
}

static int64_t squared_distance_from_centre(sc_pos pos) {
    return (int64_t)pos.x * pos.x + (int64_t)pos.z * pos.z;
}

static bool is_in_ring(sc_pos pos, int64_t radius, int64_t half_width) {
    int64_t squared = squared_distance_from_centre(pos);
    return squared >= (radius - half_width) * (radius - half_width) &&
           squared <= (radius + half_width) * (radius + half_width);
}

// The dragon fight builds the exit portal on the ground at the centre of the End.
//
// Unverified: no captured save has the centre of the End.
static double exit_portal_forms(const sc_change *change) {
    enum { SQUARED_RADIUS = 12 };
    if (!change->tile->generator->type.is_the_end ||
        squared_distance_from_centre(change->pos) > SQUARED_RADIUS)
        return SC_IMPOSSIBLE;
    switch (sc_state_block[change->to]) {
    case SC_BLOCK_AIR:
    case SC_BLOCK_BEDROCK:
    case SC_BLOCK_DRAGON_EGG:
    case SC_BLOCK_END_PORTAL:
    case SC_BLOCK_END_STONE:
    case SC_BLOCK_WALL_TORCH: return 1;
    default: return SC_IMPOSSIBLE;
    }
}

static bool is_gateway(sc_state state) {
    return sc_state_is(state, SC_BLOCK_END_GATEWAY);
}

static bool has_new_gateway_in(const sc_change *change, sc_block_box box) {
    if (!change->is_near_answer)
        return false;
    SC_EACH_POS (pos, box)
        if (is_gateway(sc_saved_block(change->tile, pos)) &&
            sc_has_spread_to(change, sc_blocks_around(pos, 0)))
            return true;
    return false;
}

// Each dragon that dies leaves a gateway on a ring around the centre. Its first use builds another
// about 1,024 blocks out, above a new island if there is no land.
//
// Unverified: no captured save has such a gateway.
static double gateway_forms(const sc_change *change) {
    enum { RING = 96, RING_Y = 75, FAR_RING = 1024, FAR_SEARCH = 300, ISLAND_REACH = 12 };
    sc_pos pos = change->pos;
    bool is_far = is_in_ring(pos, FAR_RING, FAR_SEARCH);
    if (is_gateway(change->to))
        return sc_one_event_if(is_far || (pos.y == RING_Y && is_in_ring(pos, RING, 2)));
    if (sc_state_is(change->to, SC_BLOCK_BEDROCK) || sc_state_has(change->to, SC_IS_AIR))
        return sc_one_event_if(has_new_gateway_in(change, sc_blocks_around(pos, 2)));
    sc_pos above = sc_step_by(pos, SC_UP, ISLAND_REACH);
    return sc_one_event_if(is_far && sc_change_is(change, SC_BLOCK_AIR, SC_BLOCK_END_STONE) &&
                           has_new_gateway_in(change, sc_blocks_around(above, ISLAND_REACH)));
}

// Here an event is a block, and `base` is how many blocks are built with each source.
const sc_chance_rule sc_portal_chances[] = {
    {"Nether portals form", nether_portal_forms, is_nether_portal, .unit = SC_IN_GAME_TICKS,
     .base = 6, .reach = 1, .spreads = true},
    {"the exit portal forms", exit_portal_forms, .unit = SC_IN_GAME_TICKS, .base = 100},
    {"gateways form", gateway_forms, is_gateway, .unit = SC_IN_GAME_TICKS, .base = 400, .reach = 1,
     .spreads = true},
    {0}};
