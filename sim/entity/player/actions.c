// The simpler things that a client asks for, and the aim that decides what its clicks are on.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/blocks/interaction/hand.h"
#include "sim/entity/move.h"
#include "sim/entity/player/attack.h"
#include "sim/entity/projectiles/hit_search.h"
#include "sim/entity/riding.h"
#include "sim/level/player_drops.h"

// How far beyond a player's range the server lets a click on a block or an entity be.
#define BLOCK_ALLOWANCE 1.0
#define ENTITY_ALLOWANCE 3.0

sc_click sc_click_of(sc_entity *entity, bool is_offhand) {
    return (sc_click){.pos = sc_pos_at(entity->pos),
                      .face = SC_UP,
                      .yaw = (float)sc_wrap_degrees(entity->yaw),
                      .pitch = entity->pitch,
                      .is_sneaking = sc_is_sneaking(entity),
                      .is_offhand = is_offhand,
                      .inventory = &entity->player->inventory,
                      .player = entity};
}

void sc_update_reach(sc_entity *entity) {
    static const sc_attribute_modifier longer[] = {
        {SC_ATTRIBUTE_BLOCK_INTERACTION_RANGE, "minecraft:creative_mode_block_range", 0.5,
         SC_ADD_VALUE, false},
        {SC_ATTRIBUTE_ENTITY_INTERACTION_RANGE, "minecraft:creative_mode_entity_range", 2,
         SC_ADD_VALUE, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(longer); i++) {
        if (!sc_is_player_in(entity, SC_CREATIVE))
            sc_remove_modifier(entity, longer[i].attribute, longer[i].id);
        else if (!sc_modifier_of(entity, longer[i].attribute, longer[i].id))
            sc_add_modifier(entity, longer[i]);
    }
}

// A spectator always flies. One who turns creative goes on flying unless it is near the ground.
bool sc_set_game_mode(sc_entity *entity, sc_game_mode mode) {
    sc_player *player = entity->player;
    if (player->inventory.game_mode == mode)
        return false;
    player->inventory.game_mode = mode;
    bool stays_up =
        mode == SC_CREATIVE && player->mover.is_flying &&
        sc_is_clear(entity->level, entity, sc_box_sweep(entity->box, sc_vec_of(0, -1, 0)));
    player->mover.is_flying = mode == SC_SPECTATOR || stays_up;
    if (mode == SC_SPECTATOR) {
        sc_stop_riding(entity);
        sc_stop_using(entity);
    }
    if (mode == SC_CREATIVE)
        entity->living->has_impulse = false;
    sc_update_reach(entity);
    return true;
}

void sc_aim_at_entities(sc_entity *entity, sc_vec way, sc_sight *sight) {
    sc_vec eye = sc_eye_of(entity);
    double part = 1;
    sc_direction face;
    SC_EACH_ENTITY (other, entity->level, sc_box_inflate(sc_box_sweep(entity->box, way), 1)) {
        if (!sc_is_pickable(other) || sc_share_vehicle(entity, other))
            continue;
        sc_box box = sc_box_inflate(other->box, sc_is_projectile(other) ? 1 : 0);
        if (sc_boxes_intersect(box, sc_box_move((sc_box){0}, eye)))
            part = 0;
        else if (!sc_ray_enters(box, eye, way, &part, &face))
            continue;
        sight->entity = other;
    }
    if (!sight->entity)
        return;
    double distance = sqrt(sc_vec_length_squared(way)) * part;
    sight->is_on_block = false;
    sight->click.cursor =
        sc_vec_subtract(sc_vec_add(eye, sc_vec_scale(way, part)), sight->entity->pos);
    if (distance >= sc_attribute_value(entity, SC_ATTRIBUTE_ENTITY_INTERACTION_RANGE))
        sight->entity = NULL;
}

sc_sight sc_aim_at_block(sc_entity *entity, bool is_offhand, sc_clipped_fluids fluids) {
    sc_vec eye = sc_eye_of(entity), look = sc_view_vector(entity->yaw, entity->pitch);
    double range = sc_attribute_value(entity, SC_ATTRIBUTE_BLOCK_INTERACTION_RANGE);
    sc_block_hit hit =
        sc_clip(entity->level, (sc_ray){eye, sc_vec_add(eye, sc_vec_scale(look, range)), true,
                                        .fluids = fluids, .entity = entity});
    sc_sight sight = {.is_on_block = hit.is_hit, .click = sc_click_of(entity, is_offhand)};
    sight.click.pos = hit.pos;
    sight.click.face = hit.face;
    sight.click.cursor = sc_vec_subtract(hit.point, sc_corner_of(hit.pos));
    return sight;
}

sc_sight sc_aim(sc_entity *entity, bool is_offhand) {
    sc_sight sight = sc_aim_at_block(entity, is_offhand, SC_CLIP_NO_FLUID);
    sc_vec end = sc_vec_add(sc_corner_of(sight.click.pos), sight.click.cursor);
    sc_aim_at_entities(entity, sc_vec_subtract(end, sc_eye_of(entity)), &sight);
    return sight;
}

void sc_select_slot(sc_entity *entity, int32_t slot) {
    sc_player *player = entity->player;
    if (slot < 0 || slot >= SC_HOTBAR_SLOTS || slot == player->inventory.selected)
        return;
    if (!player->use.is_offhand)
        sc_stop_using(entity);
    player->inventory.selected = slot;
}

void sc_swap_hands(sc_entity *entity) {
    sc_stack offhand = *sc_equipment(entity, SC_OFFHAND);
    if (!sc_can_act(entity))
        return;
    sc_equip(entity, SC_OFFHAND, *sc_equipment(entity, SC_MAINHAND));
    sc_equip(entity, SC_MAINHAND, offhand);
    sc_stop_using(entity);
}

void sc_drop_held(sc_entity *entity, bool drops_all) {
    sc_stack *held = sc_equipment(entity, SC_MAINHAND);
    if (!sc_can_act(entity))
        return;
    sc_stack dropped = sc_stack_split(held, drops_all ? held->count : 1);
    if (!held->count && !entity->player->use.is_offhand)
        sc_stop_using(entity);
    sc_throw_stack(entity, dropped, SC_THROW_FROM_HAND);
}

bool sc_use_on_block(sc_entity *entity, const sc_click *click) {
    return sc_is_alive(entity) && sc_reaches_block(entity, click->pos, BLOCK_ALLOWANCE) &&
           sc_level_contains_y(entity->level, click->pos.y) && sc_use_block(entity->level, click);
}

bool sc_interact(sc_entity *entity, sc_entity *target, const sc_click *click) {
    sc_level *level = entity->level;
    if (!sc_is_alive(entity) || target->is_removed || target->level != level ||
        !sc_reaches_entity(entity, target, ENTITY_ALLOWANCE))
        return false;
    if (sc_is_player_in(entity, SC_SPECTATOR)) {
        if (sc_entity_slot_count(target))
            sc_open_vehicle(level, click, target);
        return false;
    }
    sc_stack *held = sc_held_stack(click), before = *held;
    const sc_entity_rules *rules = sc_entity_rules_of(level, target);
    if (!rules->interact || !rules->interact(level, target, click))
        return false;
    if (sc_is_creative(click) && (!held->count || held->item == before.item) &&
        held->count < before.count)
        *held = before;
    return true;
}
