#include "sim/reach/roaming.h"

#include "sim/base/pos_set.h"
#include "sim/blocks/families.h"
#include "sim/entity/mobs/mob.h"
#include "sim/level/living/living.h"
#include "sim/level/reads.h"
#include "sim/reach/mob_habits.h"

// A cage holds at most this many blocks, and is looked at again this often in case it has opened.
enum { MAX_CAGE_BLOCKS = 1024, TICKS_BETWEEN_LOOKS = 10 };

// A mob strikes at once what is beside it. After a second it could shoot what it sees.
enum { ARM_BLOCKS = 2, SIGHT_BLOCKS = 16, AIMING_TICKS = 20 };

// A search of the blocks that a mob could get to.
typedef struct {
    sc_level *level;
    bool needs_footing;
    bool is_tall; // it does not fit in one block
    sc_pos_set seen;
    sc_positions waiting;
} cage_search;

static bool is_fence_high(sc_state state) {
    sc_family family = sc_family_of(state);
    return family == SC_FAMILY_FENCE || family == SC_FAMILY_WALL ||
           (family == SC_FAMILY_FENCE_GATE && !sc_state_test(state, SC_PROPERTY_OPEN));
}

// Anything that is not plainly a barrier counts as open, so a cage is never too small.
static bool is_barrier(cage_search *self, sc_pos pos) {
    sc_state state = sc_block_if_loaded(self->level, pos);
    return sc_state_has(state, SC_IS_FULL_CUBE) || is_fence_high(state) ||
           sc_family_of(state) == SC_FAMILY_PANE;
}

static bool can_rise_from(cage_search *self, sc_pos pos) {
    sc_state here = sc_block_if_loaded(self->level, pos),
             below = sc_block_if_loaded(self->level, sc_below(pos));
    return !self->needs_footing || !sc_state_has(here, SC_IS_AIR) ||
           sc_state_has(below, SC_BLOCKS_MOTION);
}

// A jump does not clear a fence, but a mob that is already above one may walk along it.
static void visit_neighbours(cage_search *self, sc_pos pos) {
    bool is_in_a_jump = !can_rise_from(self, pos);
    SC_EACH_SIDE (side) {
        sc_pos next = sc_step(pos, side);
        bool is_stopped =
            is_barrier(self, next) || (self->is_tall && is_barrier(self, sc_above(next))) ||
            (is_in_a_jump && side != SC_DOWN &&
             (side == SC_UP || is_fence_high(sc_block_if_loaded(self->level, sc_below(next)))));
        if (!is_stopped && sc_pos_set_add(&self->seen, next))
            SC_PUSH(self->waiting, next);
    }
}

// Widens the record's cage to where the mob's feet could get now, or finds that it is free.
static void look_at_cage(sc_level *level, const sc_entity *mob, sc_roaming_mob *record) {
    cage_search self = {.level = level,
                        .is_tall = mob->height > 1,
                        .needs_footing = !sc_moves_off_the_ground(mob->type),
                        .seen = {.order = SC_SET_ORDER_INSERTION}};
    SC_PUSH(self.waiting, sc_pos_at(mob->pos));
    for (size_t i = 0; i < self.waiting.count && self.waiting.count <= MAX_CAGE_BLOCKS; i++) {
        sc_pos pos = self.waiting.items[i];
        // The top of a jump takes it nowhere new.
        if (can_rise_from(&self, pos))
            record->cage = sc_box_union(record->cage, sc_box_of_block(pos));
        visit_neighbours(&self, pos);
    }
    // These pass through walls.
    record->is_free = self.waiting.count > MAX_CAGE_BLOCKS || mob->type == SC_ENTITY_ENDERMAN ||
                      mob->type == SC_ENTITY_SHULKER || mob->type == SC_ENTITY_VEX;
    sc_pos_set_clear(&self.seen);
    SC_LIST_FREE(self.waiting);
}

// A mob that is falling can do nothing about it. A wither does nothing while it is being born, and
// a lit creeper only swims.
static bool has_control(const sc_entity *mob) {
    if (mob->type == SC_ENTITY_WITHER)
        return sc_kept_number(mob->rest, "Invul", 0) < 1;
    if (mob->fluid_depth[SC_WATER] > 0 || mob->fluid_depth[SC_LAVA] > 0 || sc_vehicle_of(mob))
        return true;
    if (mob->type == SC_ENTITY_CREEPER && sc_as_mob(mob)->flag)
        return false;
    return mob->is_on_ground || mob->has_no_gravity || sc_moves_off_the_ground(mob->type);
}

void sc_follow_mob(sc_level *level, const sc_entity *mob) {
    if (mob->type == SC_ENTITY_ARMOR_STAND || mob->type == SC_ENTITY_MANNEQUIN ||
        mob->living->has_no_ai || !sc_is_alive(mob))
        return;
    level->server->has_mobs = true;
    sc_roaming_mob *record = sc_find_roaming_mob(mob);
    if (!record && !has_control(mob))
        return;
    if (!record) {
        sc_roaming_mob first = {.type = mob->type,
                                .trail = mob->box,
                                .cage = mob->box,
                                .never_griefs = true,
                                .is_light = true};
        memcpy(first.uuid, mob->uuid, sizeof first.uuid);
        record = sc_add_roaming_mob(level, &first);
    }
    record->trail = sc_box_union(record->trail, mob->box);
    record->last_seen = level->game_time;
    record->never_griefs &= !level->server->game_rules[SC_RULE_MOB_GRIEFING];
    record->is_light &= !sc_is_big_enough_to_trample(mob);
    if (record->ticks % TICKS_BETWEEN_LOOKS == 0) {
        // In a boat or a minecart it goes only where that does.
        const sc_entity *vehicle = sc_vehicle_of(mob);
        record->speed = fmax(record->speed, sc_top_speed_of(mob));
        record->has_tags |= sc_nbt_child(mob->rest, "Tags") != NULL;
        if (!record->is_free && (!vehicle || vehicle->living))
            look_at_cage(level, mob, record);
    }
    record->ticks = MIN(record->ticks, INT32_MAX - 1) + 1;
}

static bool is_prey_of_monsters(const sc_entity *entity) {
    switch (entity->type) {
    case SC_ENTITY_PLAYER:
        return sc_is_player_in(entity, SC_SURVIVAL) || sc_is_player_in(entity, SC_ADVENTURE);
    case SC_ENTITY_IRON_GOLEM:
    case SC_ENTITY_SNOW_GOLEM:
    case SC_ENTITY_TURTLE:
    case SC_ENTITY_VILLAGER:
    case SC_ENTITY_WANDERING_TRADER: return true;
    default: return false;
    }
}

static void look_for_victims(sc_level *level, sc_roaming_mob *attacker, const sc_entities *prey) {
    sc_box range = sc_box_inflate(sc_roaming_box(level, attacker),
                                  attacker->ticks < AIMING_TICKS ? ARM_BLOCKS : SIGHT_BLOCKS);
    for (size_t i = 0; i < prey->count; i++) {
        const sc_entity *victim = prey->items[i];
        sc_roaming_mob *record = sc_find_roaming_mob(victim);
        if (!sc_might_attack(attacker->type, victim->type))
            continue;
        sc_box box = record ? sc_roaming_box(level, record) : victim->box;
        if (!sc_boxes_intersect(range, box))
            continue;
        attacker->victims = attacker->may_fight ? sc_box_union(attacker->victims, box) : box;
        attacker->may_fight = true;
        attacker->is_life_in_doubt |= attacker->type == SC_ENTITY_CREEPER;
        if (record)
            record->is_life_in_doubt = true;
    }
}

void sc_look_for_fights(sc_level *level) {
    if (level->unsupported->mobs.count == 0 || level->game_time % SC_REACTION_TICKS != 0)
        return;
    SC_AUTO sc_entities of_hunters = {0};
    SC_AUTO sc_entities of_monsters = {0};
    for (size_t i = 0; i < level->entities->all.count; i++) {
        sc_entity *entity = level->entities->all.items[i];
        if (is_prey_of_monsters(entity))
            SC_PUSH(of_monsters, entity);
        if (is_prey_of_monsters(entity) ||
            (entity->living && !entity->player && entity->type != SC_ENTITY_ARMOR_STAND))
            SC_PUSH(of_hunters, entity);
    }
    for (size_t i = 0; i < level->unsupported->mobs.count; i++) {
        sc_roaming_mob *mob = level->unsupported->mobs.items[i];
        if (mob->last_seen != level->game_time || mob->ticks < SC_REACTION_TICKS)
            continue;
        if (sc_hunts_mobs(mob->type))
            look_for_victims(level, mob, &of_hunters);
        else if (sc_is_hostile(mob->type))
            look_for_victims(level, mob, &of_monsters);
    }
}
