// The hooks of a player, as an entity and as a living entity.
#include "sim/blocks/building/sleeping.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/player/parts.h"

// A player's own state comes first, so that it is also the entity's `state`.
typedef struct {
    sc_player player;
    sc_living living;
} player_state;

static sc_stack *used_item(sc_entity *entity, int32_t *ticks) {
    const sc_use_state *use = &entity->player->use;
    *ticks = sc_ticks_of_use(entity);
    return use->stack.count ? sc_equipment(entity, sc_hand_slot(use->is_offhand)) : NULL;
}

static void disable_item(sc_entity *entity, sc_stack stack, int32_t ticks) {
    if (ticks > 0)
        sc_start_cooldown(entity, stack, ticks);
    sc_stop_using(entity);
}

static float pitch(sc_entity *entity) {
    return 1;
}

static bool is_pushable(const sc_entity *entity, bool usual) {
    return usual && !entity->player->mover.is_flying;
}

const sc_living_rules sc_player_living_rules = {.base_tick = sc_player_base_tick,
                                                .update_item_use = sc_update_item_use,
                                                .ai_step = sc_player_ai_step,
                                                .apply_input = sc_player_apply_input,
                                                .travel = sc_player_travel,
                                                .is_pushable = is_pushable,
                                                .used_item = used_item,
                                                .disable_item = disable_item,
                                                .die = sc_player_die,
                                                .tick_death = sc_player_tick_death,
                                                .drop_inventory = sc_player_drop_inventory,
                                                .experience = sc_player_experience,
                                                .pitch = pitch};

void sc_start_player_life(sc_entity *entity) {
    player_state *state = entity->state;
    state->living = (sc_living){0};
    state->player.food = (sc_food){.level = SC_MAX_FOOD, .saturation = 5};
    state->player.experience.has_changed = true;
    sc_start_living(entity, &state->living, &sc_player_living_rules);
    sc_set_player_control(entity, state->player.control);
    sc_update_reach(entity);
}

static void start(sc_entity *entity) {
    entity->player = entity->state;
    sc_set_edition(entity, SC_JAVA);
    sc_start_player_life(entity);
}

static bool hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    bool is_hit = sc_living_hurt(level, entity, damage, source);
    if (is_hit && entity->player->is_sleeping)
        sc_wake_up(entity);
    return is_hit;
}

static bool cause_fall_damage(sc_level *level, sc_entity *entity, double distance, float multiplier,
                              sc_damage_source source) {
    return !sc_is_invulnerable_player(entity) &&
           sc_living_fall(level, entity, distance, multiplier, source);
}

static void pushed_by(sc_level *level, sc_entity *entity, sc_entity *other) {
    if (!entity->player->is_sleeping)
        sc_push_apart(level, entity, other);
}

const sc_entity_rules sc_player_entity_rules = {.state_bytes = sizeof(player_state),
                                                .start = start,
                                                .fields = sc_player_fields,
                                                .tick = sc_tick_player_in_level,
                                                .hurt = hurt,
                                                .cause_fall_damage = cause_fall_damage,
                                                .pushed_by = pushed_by};
