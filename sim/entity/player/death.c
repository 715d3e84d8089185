// A player's death, and its respawning.
#include "sim/blocks/building/sleeping.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/entity/player/parts.h"
#include "sim/entity/player/spawn_point.h"
#include "sim/entity/riding.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/player_drops.h"

enum { DYING_TICKS = 20 };

static bool keeps_inventory(const sc_entity *entity) {
    return entity->level->server->game_rules[SC_RULE_KEEP_INVENTORY] ||
           sc_is_player_in(entity, SC_SPECTATOR);
}

void sc_player_drop_inventory(sc_level *level, sc_entity *entity) {
    // After the storage, the game drops the equipment in the order of its slots.
    static const int worn[] = {SC_OFFHAND_SLOT, 36, 37, 38, 39, 41, 42};
    sc_stack *slots = entity->player->inventory.slots;
    for (int i = 0; i < SC_INVENTORY_SLOTS && !keeps_inventory(entity); i++) {
        sc_stack stack = sc_stack_split(
            &slots[i < SC_STORAGE_SLOTS ? i : worn[i - SC_STORAGE_SLOTS]], UINT8_MAX);
        if (!sc_has_enchantment_effect(level, stack, "prevent_equipment_drop"))
            sc_throw_stack(entity, stack, SC_THROW_AROUND);
    }
}

int32_t sc_player_experience(sc_level *level, sc_entity *entity) {
    enum { POINTS_PER_LEVEL = 7, MOST_POINTS = 100 };
    int32_t points = sc_wrap_mul32(entity->player->experience.level, POINTS_PER_LEVEL);
    return keeps_inventory(entity) ? 0 : MIN(points, MOST_POINTS);
}

// Unlike a mob, it keeps its pose.
void sc_player_die(sc_level *level, sc_entity *entity, sc_damage_source source) {
    sc_player *player = entity->player;
    sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DIE, entity);
    if (!sc_is_player_in(entity, SC_SPECTATOR))
        sc_drop_death_loot(level, entity, source);
    sc_leave_wither_rose(level, entity);
    entity->living->is_dead = true;
    entity->frozen_ticks = 0;
    sc_extinguish(entity);
    player->last_death = sc_global_pos_in(level, sc_pos_at(entity->pos));
    player->digging.is_held = false;
}

// The game takes the body out of the level. It goes on counting the ticks of a player who waits.
void sc_player_tick_death(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    living->dead_ticks = sc_wrap_add32(living->dead_ticks, 1);
    if (living->dead_ticks < DYING_TICKS || entity->player->is_gone)
        return;
    sc_trigger_death_effects(level, entity);
    sc_stop_riding(entity);
    sc_click user = sc_click_of(entity, false);
    sc_close_menu(level, &user);
    entity->player->is_gone = true;
}

// The game makes a new entity for it, which takes over the old one's id. So all is reset but for
// what the game copies across.
static void renew(sc_entity *entity) {
    sc_player *player = entity->player, old = *player;
    double bases[SC_ATTRIBUTE_COUNT];
    for (int attribute = 0; attribute < SC_ATTRIBUTE_COUNT; attribute++)
        bases[attribute] = sc_attribute_base(entity, (sc_attribute)attribute);
    if (!keeps_inventory(entity)) {
        memset(old.inventory.slots, 0, sizeof old.inventory.slots);
        old.inventory.selected = 0;
        old.experience = (sc_experience){0};
    }
    *player = (sc_player){.options = old.options,
                          .control = old.control,
                          .keys = old.keys,
                          .inventory = old.inventory,
                          .experience = old.experience,
                          .spawn_point = old.spawn_point,
                          .last_death = old.last_death,
                          .warnings = old.warnings};
    player->experience.chimed_at = player->experience.pickup_delay = 0;
    player->mover = sc_mover_at(old.options.edition, (sc_xyz){0});
    player->mover.is_flying = old.inventory.game_mode == SC_SPECTATOR;
    sc_renew_entity(entity);
    sc_living_free(entity->living);
    sc_start_player_life(entity);
    for (int attribute = 0; attribute < SC_ATTRIBUTE_COUNT; attribute++)
        if (sc_has_attribute(entity, (sc_attribute)attribute))
            sc_set_attribute_base(entity, (sc_attribute)attribute, bases[attribute]);
    sc_set_health(entity, sc_max_health(entity));
    sc_set_pose(entity, SC_POSE_STANDING);
}

sc_entity *sc_respawn(sc_entity *entity) {
    if (entity->living->health > 0)
        return entity;
    sc_respawn_place place = sc_find_respawn_place(entity);
    if (!place.level)
        return entity;
    if (!entity->player->is_gone) {
        entity->living->dead_ticks = DYING_TICKS;
        sc_player_tick_death(entity->level, entity);
    }
    renew(entity);
    entity->yaw = place.yaw;
    entity->pitch = place.pitch;
    if (place.level != entity->level)
        entity = sc_entity_transfer(entity, place.level, place.pos);
    if (entity) {
        sc_entity_set_pos(place.level, entity, place.pos);
        entity->old_pos = entity->player->last_good_pos = entity->pos;
    }
    return entity;
}
