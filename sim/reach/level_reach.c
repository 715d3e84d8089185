// The reach starts as a zone around each place where something unsupported would have acted, and as
// the blocks that mobs could have changed. Any component that those touch is within reach too, and
// passes that on to the components near it. One that moves or throws things adds a zone of its own.
#include "sim/reach/level_reach.h"

#include "sim/base/pos_set.h"
#include "sim/level/reads.h"
#include "sim/reach/mob_habits.h"

// Distances in blocks. Power passes through one conductor, so components two apart are connected. A
// piston moves a row of twelve, and a calibrated sculk sensor hears as far as TNT breaks or a
// dispenser throws.
enum { CONNECTED = 2, PUSHED = 13, THROWN = 16, HEARD = 16 };

// A zone that holds a fluid or a fire grows as fast as water flows, up to a limit.
enum { TICKS_PER_FLOW = 5, MAX_FLOW = 32 };

typedef struct {
    sc_level_reach *reach;
    sc_level *level;
    sc_pos_set seen;      // the components that are within reach
    sc_positions sensors; // those that hear, and are not within reach yet
    size_t first_zones;   // how many zones there were before any component added one
} spread;

static bool is_component(sc_level *level, sc_state state) {
    sc_family family = sc_family_of(state);
    if (family == SC_FAMILY_LIQUID || family == SC_FAMILY_UNMODELLED || family == SC_FAMILY_FOREIGN)
        return false;
    return sc_state_has(state, SC_IS_SIGNAL_SOURCE) || sc_state_has(state, SC_HAS_ANALOG_OUTPUT) ||
           sc_rules_of(level, state)->neighbour_changed || family == SC_FAMILY_TRIPWIRE ||
           family == SC_FAMILY_MOVING_PISTON;
}

static bool hears(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SCULK_SENSOR) ||
           sc_state_is(state, SC_BLOCK_CALIBRATED_SCULK_SENSOR) ||
           sc_state_is(state, SC_BLOCK_SCULK_SHRIEKER);
}

static sc_box around(sc_pos pos, int32_t range) {
    return sc_box_inflate(sc_box_of_block(pos), range);
}

static bool can_spread_from(sc_level *level, sc_box box) {
    sc_block_box blocks = sc_blocks_in(box);
    SC_EACH_POS (pos, blocks) {
        sc_state state = sc_block_if_loaded(level, pos);
        if (sc_state_has(state, SC_HAS_FLUID) || sc_family_of(state) == SC_FAMILY_FIRE)
            return true;
    }
    return false;
}

// The areas come first among the zones.
static void add_first_zones(sc_level_reach *reach) {
    sc_level *level = reach->level;
    const sc_level_unsupported *all = level->unsupported;
    for (size_t i = 0; i < all->areas.count; i++) {
        sc_unsupported_area area = all->areas.items[i];
        SC_PUSH(
            reach->zones,
            (sc_reached_zone){sc_block_box_bounds(area.box),
                              {.unsupported = level->server->unsupported.items[area.what].what}});
    }
    for (size_t i = 0; i < all->places.count; i++) {
        sc_unsupported_place place = all->places.items[i];
        sc_box box = around(place.pos, CONNECTED);
        int64_t flow = CLAMP((level->game_time - place.game_time) / TICKS_PER_FLOW, 0, MAX_FLOW);
        if (can_spread_from(level, box))
            box = sc_box_inflate(box, (double)flow);
        SC_PUSH(reach->zones,
                (sc_reached_zone){
                    box, {.unsupported = level->server->unsupported.items[place.what].what}});
    }
    for (size_t i = 0; i < all->mobs.count; i++) {
        const sc_roaming_mob *mob = all->mobs.items[i];
        sc_box box;
        if (mob->ticks >= SC_REACTION_TICKS && sc_find_destruction(level, mob, &box))
            SC_PUSH(reach->zones, (sc_reached_zone){box, sc_doubt_of_mob(mob)});
    }
}

sc_doubt sc_doubt_from_mobs(sc_level *level, sc_pos pos) {
    sc_state state = sc_block_if_loaded(level, pos);
    for (size_t i = 0; i < level->unsupported->mobs.count; i++) {
        const sc_roaming_mob *mob = level->unsupported->mobs.items[i];
        sc_box box = sc_roaming_box(level, mob);
        // It also touches what it stands on, and what it could strike or shoot.
        box = mob->may_fight || sc_collects_items(mob->type) ? sc_box_inflate(box, CONNECTED)
                                                             : sc_box_grow(box, 0, 1, 0);
        if (hears(state) && sc_boxes_intersect(box, around(pos, HEARD)) &&
            mob->ticks >= SC_REACTION_TICKS)
            return sc_doubt_of_mob(mob);
        if (sc_boxes_intersect(box, sc_box_of_block(pos)) && sc_could_change_block(level, mob, pos))
            return sc_doubt_of_mob(mob);
    }
    return (sc_doubt){0};
}

static void add_component(spread *self, sc_pos pos, sc_doubt doubt) {
    if (sc_is_doubt(doubt) && sc_pos_set_add(&self->seen, pos))
        SC_PUSH(self->reach->components, (sc_reached_component){pos, doubt});
}

// An observer or a comparator also notices a block beside it that a mob could have changed.
static void start_from(spread *self, sc_pos pos, sc_state state) {
    sc_doubt doubt = sc_doubt_from_mobs(self->level, pos);
    if (sc_family_of(state) == SC_FAMILY_OBSERVER || sc_family_of(state) == SC_FAMILY_COMPARATOR)
        doubt =
            sc_either_doubt(doubt, sc_doubt_from_mobs(self->level, sc_step(pos, sc_facing(state))));
    for (size_t i = 0; i < self->first_zones && !sc_is_doubt(doubt); i++) {
        int32_t range = i < self->level->unsupported->areas.count ? 0 : CONNECTED;
        if (sc_boxes_intersect(self->reach->zones.items[i].box, around(pos, range)))
            doubt = self->reach->zones.items[i].doubt;
    }
    add_component(self, pos, doubt);
    if (hears(state) && !sc_is_doubt(doubt))
        SC_PUSH(self->sensors, pos);
}

static void start_from_chunk(spread *self, const sc_chunk *chunk, const bool *is_component_block) {
    for (int32_t i = 0; i < chunk->section_count; i++) {
        const sc_section *section = &chunk->sections[i];
        if (!section->blocks && !is_component_block[sc_state_block[section->uniform]])
            continue;
        for (int at = 0; at < SC_SECTION_BLOCKS; at++) {
            sc_state state = section->blocks ? section->blocks[at] : section->uniform;
            if (is_component_block[sc_state_block[state]])
                start_from(self,
                           (sc_pos){chunk->pos.x * 16 + (at & 15),
                                    chunk->min_y + i * 16 + (at >> 8),
                                    chunk->pos.z * 16 + (at >> 4 & 15)},
                           state);
        }
    }
}

static void add_components_in(spread *self, sc_box box, sc_doubt doubt) {
    sc_block_box blocks = sc_blocks_in(sc_box_inflate(box, -SC_EPSILON));
    SC_EACH_POS (pos, blocks) {
        if (is_component(self->level, sc_block_if_loaded(self->level, pos)))
            add_component(self, pos, doubt);
    }
}

static int32_t zone_range_of(sc_state state) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_PISTON:
    case SC_FAMILY_MOVING_PISTON: return PUSHED;
    case SC_FAMILY_CRAFTER:
    case SC_FAMILY_DISPENSER:
    case SC_FAMILY_TNT: return THROWN;
    default: return 0;
    }
}

static void pass_on(spread *self, sc_reached_component from) {
    sc_state state = sc_block_if_loaded(self->level, from.pos);
    int32_t range = zone_range_of(state);
    if (sc_family_of(state) == SC_FAMILY_COMMAND_BLOCK ||
        sc_state_is(state, SC_BLOCK_STRUCTURE_BLOCK))
        self->reach->everywhere = from.doubt;
    if (range)
        SC_PUSH(self->reach->zones, (sc_reached_zone){around(from.pos, range), from.doubt});
    add_components_in(self, around(from.pos, range + CONNECTED), from.doubt);
    for (size_t i = 0; i < self->sensors.count; i++)
        if (sc_boxes_intersect(around(self->sensors.items[i], HEARD), around(from.pos, range)))
            add_component(self, self->sensors.items[i], from.doubt);
}

void sc_find_level_reach(sc_level_reach *reach, bool follows_redstone, sc_arena *arena) {
    sc_level *level = reach->level;
    SC_OWN(arena, reach->zones);
    SC_OWN(arena, reach->components);
    add_first_zones(reach);
    if (!follows_redstone || (reach->zones.count == 0 && level->unsupported->mobs.count == 0))
        return;
    spread self = {.reach = reach,
                   .level = level,
                   .seen = {.order = SC_SET_ORDER_INSERTION},
                   .first_zones = reach->zones.count};
    bool is_component_block[SC_BLOCK_COUNT];
    for (int block = 0; block < SC_BLOCK_COUNT; block++) {
        sc_state state = sc_default_state((sc_block)block);
        is_component_block[block] = is_component(level, state) || hears(state);
    }
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    for (size_t i = 0; i < loaded.count; i++)
        start_from_chunk(&self, loaded.items[i]->chunk, is_component_block);
    for (size_t i = 0; i < reach->components.count && !sc_is_doubt(reach->everywhere); i++)
        pass_on(&self, reach->components.items[i]);
    sc_pos_set_clear(&self.seen);
    SC_LIST_FREE(self.sensors);
}
