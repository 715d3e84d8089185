// A player's tick. The game splits it in two: a little runs with the level's other entities, and
// the rest after all the levels, when the server serves each connection.
#include "sim/blocks/building/sleeping.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/data/identifier.h"
#include "sim/entity/move.h"
#include "sim/entity/player/attack.h"
#include "sim/entity/riding.h"
#include "sim/level/kept_data.h"

static void check_menu(sc_level *level, sc_entity *entity) {
    sc_click user = sc_click_of(entity, false);
    sc_check_menu(level, &user);
}

void sc_tick_player_in_level(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    if (sc_vehicle_of(entity) && sc_is_sneaking(entity)) {
        sc_stop_riding(entity);
        if (entity->player->control == SC_MOVES_BY_PACKETS)
            entity->player->keys &= ~(uint32_t)SC_KEY_SNEAK;
        return;
    }
    sc_tick_digging(entity);
    sc_tick_warden_warnings(&entity->player->warnings);
    living->invulnerable_ticks -= living->invulnerable_ticks > 0;
    check_menu(level, entity);
    sc_update_reach(entity);
}

// A client has felt the currents already.
void sc_player_base_tick(sc_level *level, sc_entity *entity) {
    sc_vec velocity = entity->velocity;
    double fall_distance = entity->fall_distance;
    sc_living_base_tick(level, entity);
    if (entity->player->control == SC_MOVES_BY_KEYS) {
        entity->velocity = velocity;
        entity->fall_distance = fall_distance;
        return;
    }
    sc_living *living = entity->living;
    bool is_deep = entity->has_eyes_in_water &&
                   sc_state_fluid[sc_get_block(level, sc_pos_at(entity->pos))].kind == SC_WATER;
    living->is_swimming = living->is_sprinting && entity->fluid_depth[SC_WATER] > 0 &&
                          (living->is_swimming || is_deep) && !sc_vehicle_of(entity) &&
                          !entity->player->mover.is_flying;
}

// It touches everything near it, but only one orb.
static void touch_entities(sc_level *level, sc_entity *entity) {
    const sc_entity *vehicle = sc_vehicle_of(entity);
    sc_box near = vehicle ? sc_box_grow(sc_box_union(entity->box, vehicle->box), 1, 0, 1)
                          : sc_box_grow(entity->box, 1, 0.5, 1);
    g_auto(sc_found_entities) found;
    sc_find_entities(level, near, &found);
    int32_t orbs = 0;
    for (size_t i = 0; i < found.count; i++) {
        sc_entity *other = found.items[i];
        if (other->kind == SC_KIND_ORB)
            found.items[orbs++] = other;
        else if (!other->is_removed && sc_entity_rules_of(level, other)->player_touch)
            sc_entity_rules_of(level, other)->player_touch(level, other, entity);
    }
    if (orbs == 0)
        return;
    sc_entity *orb = found.items[sc_random_below(&entity->random, orbs)];
    sc_entity_rules_of(level, orb)->player_touch(level, orb, entity);
}

// Lets the blocks that its client took it through act on it.
static void retrace_move(sc_level *level, sc_entity *entity) {
    entity->collision.path = entity->player->path;
    entity->player->path.is_set = false;
    sc_apply_block_effects(level, entity);
}

// The client has applied what blocks and other entities do to its motion.
static void follow_client(sc_level *level, sc_entity *entity) {
    sc_vec velocity = entity->velocity;
    if (entity->player->mover.is_flying)
        return;
    retrace_move(level, entity);
    sc_tick_freezing(level, entity);
    sc_living_push_entities(level, entity);
    entity->collision.stickiness = (sc_vec){0};
    entity->velocity = velocity;
}

// A compass forgets a lodestone that has gone. One in a chunk that is not loaded is taken to be
// there still.
static void check_lodestone(sc_level *level, sc_entity *entity, sc_stack *compass) {
    const sc_nbt *tracker = sc_component_in(entity, *compass, "lodestone_tracker"),
                 *target = sc_nbt_child(tracker, "target");
    sc_pos pos;
    if (!target || !sc_nbt_integer(tracker, "tracked", 1) || !sc_kept_pos(target, "pos", &pos) ||
        strcmp(sc_short_name(sc_nbt_text(target, "dimension", "")),
               sc_short_name(level->dimension)) != 0 ||
        !sc_loaded_chunk(level, sc_chunk_of(pos)) ||
        sc_state_is(sc_get_block(level, pos), SC_BLOCK_LODESTONE))
        return;
    sc_arena arena = {0};
    *compass = sc_with_component(&level->server->components, *compass, "lodestone_tracker",
                                 sc_nbt_new(&arena, SC_NBT_COMPOUND));
    sc_arena_free(&arena);
}

static void tick_inventory(sc_level *level, sc_entity *entity) {
    sc_stack *slots = entity->player->inventory.slots;
    for (int i = 0; i < SC_INVENTORY_SLOTS; i++)
        if (slots[i].item == SC_ITEM_COMPASS)
            check_lodestone(level, entity, &slots[i]);
}

void sc_player_ai_step(sc_level *level, sc_entity *entity) {
    sc_player *player = entity->player;
    if (player->is_gone)
        return;
    sc_tick_peaceful_healing(level, entity);
    tick_inventory(level, entity);
    if (player->mover.is_flying)
        entity->fall_distance = 0;
    sc_tick_gliding(level, entity);
    sc_box before = entity->box;
    entity->living->speed = (float)sc_attribute_value(entity, SC_ATTRIBUTE_MOVEMENT_SPEED);
    if (player->control == SC_MOVES_BY_KEYS) {
        follow_client(level, entity);
    } else {
        if (player->path.is_set)
            retrace_move(level, entity);
        sc_living_ai_step(level, entity);
    }
    sc_tick_spin_attack(entity, before);
    entity->living->head_yaw = entity->yaw;
    if (sc_is_alive(entity) && !sc_is_player_in(entity, SC_SPECTATOR))
        touch_entities(level, entity);
}

static void breathe_by_turtle_shell(sc_entity *entity) {
    enum { BREATH_TICKS = 200 };
    if (!entity->has_eyes_in_water && sc_equipment(entity, SC_HEAD)->item == SC_ITEM_TURTLE_HELMET)
        sc_add_effect(entity, (sc_effect){.type = SC_EFFECT_WATER_BREATHING,
                                          .ticks = BREATH_TICKS,
                                          .hides_particles = true});
}

// Holding another item spends the strength of its next attack.
static void gather_strength(sc_entity *entity) {
    sc_player *player = entity->player;
    sc_item held = sc_equipment(entity, SC_MAINHAND)->item;
    player->attack_ticks = held == player->last_held ? sc_wrap_add32(player->attack_ticks, 1) : 0;
    player->last_held = held;
}

void sc_tick_player(sc_entity *entity) {
    sc_level *level = entity->level;
    sc_player *player = entity->player;
    sc_vec start = player->last_good_pos = entity->old_pos = entity->pos;
    entity->passes_through_blocks = sc_is_player_in(entity, SC_SPECTATOR);
    if (entity->passes_through_blocks || sc_vehicle_of(entity))
        entity->is_on_ground = false;
    player->experience.pickup_delay -= player->experience.pickup_delay > 0;
    sc_tick_sleep(entity);
    sc_living_tick(level, entity);
    gather_strength(entity);
    breathe_by_turtle_shell(entity);
    sc_tick_cooldowns(player);
    sc_update_pose(level, entity);
    check_menu(level, entity);
    sc_tick_food(level, entity);
    // The server has run its physics, but it is the client that says where it is.
    sc_entity_set_pos(level, entity, player->control == SC_MOVES_BY_PACKETS ? start : entity->pos);
}
