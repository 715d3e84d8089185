// How long a block takes to dig, and how the server follows a client's digging.
#include "sim/blocks/interaction/hand.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/entity/player/parts.h"
#include "sim/item/tool.h"

// The server believes that a block is dug once this much of it is, by its own count.
#define BELIEVED_PROGRESS 0.7F

static float digging_speed(sc_entity *entity, sc_state state) {
    static const float fatigue[] = {1, 0.3F, 0.09F, 0.0027F, 8.1e-4F};
    sc_level *level = entity->level;
    float speed = sc_mining_speed(&level->server->components, level->server->packs,
                                  *sc_equipment(entity, SC_MAINHAND), state, &level->error);
    if (speed > 1)
        speed += (float)sc_attribute_value(entity, SC_ATTRIBUTE_MINING_EFFICIENCY);
    int32_t haste = MAX(sc_effect_level(entity, SC_EFFECT_HASTE),
                        sc_effect_level(entity, SC_EFFECT_CONDUIT_POWER));
    speed *= 1 + (float)haste * 0.2F;
    speed *= fatigue[CLAMP(sc_effect_level(entity, SC_EFFECT_MINING_FATIGUE), 0, 4)];
    speed *= (float)sc_attribute_value(entity, SC_ATTRIBUTE_BLOCK_BREAK_SPEED);
    if (entity->has_eyes_in_water)
        speed *= (float)sc_attribute_value(entity, SC_ATTRIBUTE_SUBMERGED_MINING_SPEED);
    return entity->is_on_ground ? speed : speed / 5;
}

float sc_dig_progress(sc_entity *entity, sc_pos pos) {
    sc_state state = sc_get_block(entity->level, pos);
    sc_stack tool = *sc_equipment(entity, SC_MAINHAND);
    bool is_bamboo =
        sc_state_is(state, SC_BLOCK_BAMBOO) || sc_state_is(state, SC_BLOCK_BAMBOO_SAPLING);
    if (sc_state_info(state)->is_unbreakable)
        return 0;
    if (is_bamboo &&
        sc_item_has_tag(entity->level->server->packs, tool.item, "swords", &entity->level->error))
        return 1;
    float ticks = sc_can_harvest(entity->level, tool, state) ? 30 : 100;
    return digging_speed(entity, state) / sc_state_info(state)->hardness / ticks;
}

static sc_click click_on(sc_entity *entity, sc_pos pos) {
    sc_click click = sc_click_of(entity, false);
    click.pos = pos;
    return click;
}

static bool can_dig_at(const sc_entity *entity, sc_pos pos) {
    return sc_can_act(entity) && sc_reaches_block(entity, pos, 1);
}

bool sc_start_digging(sc_entity *entity, sc_pos pos) {
    sc_level *level = entity->level;
    sc_digging *digging = &entity->player->digging;
    sc_click click = click_on(entity, pos);
    digging->is_held = false;
    if (!can_dig_at(entity, pos) || !sc_may_break(level, &click))
        return false;
    sc_state state = sc_get_block(level, pos);
    if (sc_state_has(state, SC_IS_AIR)) {
        // In creative mode the server announces a break even where there is no block.
        if (sc_is_creative(&click)) {
            sc_block_broken_event(level, pos, entity, state);
            sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, pos, entity, state);
        }
        return false;
    }
    if (!sc_is_creative(&click))
        sc_hit_block(level, &click);
    if (sc_is_creative(&click) || sc_dig_progress(entity, pos) >= 1) {
        sc_break_block(level, &click);
        return false;
    }
    digging->pos = pos;
    digging->ticks = 0;
    // Unverified: a recording shows that a dig that ended too soon does not shorten the next one,
    // but not whether it is this that prevents it.
    digging->is_delayed = false;
    digging->progress = 0;
    return true;
}

void sc_finish_digging(sc_entity *entity, sc_pos pos) {
    sc_digging *digging = &entity->player->digging;
    sc_click click = click_on(entity, pos);
    if (!can_dig_at(entity, pos) || !sc_pos_equal(pos, digging->pos) ||
        sc_state_has(sc_get_block(entity->level, pos), SC_IS_AIR))
        return;
    if (sc_dig_progress(entity, pos) * ((float)digging->ticks + 1) >= BELIEVED_PROGRESS) {
        sc_break_block(entity->level, &click);
    } else if (!digging->is_delayed) {
        digging->is_delayed = true;
        digging->delayed_pos = pos;
        digging->delayed_ticks = digging->ticks;
    }
}

void sc_step_digging(sc_entity *entity) {
    sc_digging *digging = &entity->player->digging;
    if (!digging->is_held)
        return;
    sc_sight sight = sc_aim(entity, false);
    digging->is_held = sight.is_on_block && sc_pos_equal(sight.click.pos, digging->pos);
    if (!digging->is_held)
        return;
    digging->progress += sc_dig_progress(entity, digging->pos);
    digging->is_held = digging->progress < 1;
    if (!digging->is_held)
        sc_finish_digging(entity, digging->pos);
}

void sc_tick_digging(sc_entity *entity) {
    sc_digging *digging = &entity->player->digging;
    digging->ticks = sc_wrap_add32(digging->ticks, 1);
    if (!digging->is_delayed)
        return;
    digging->delayed_ticks = sc_wrap_add32(digging->delayed_ticks, 1);
    sc_click click = click_on(entity, digging->delayed_pos);
    digging->is_delayed =
        !sc_state_has(sc_get_block(entity->level, click.pos), SC_IS_AIR) &&
        sc_dig_progress(entity, click.pos) * ((float)digging->delayed_ticks + 1) < 1;
    if (!digging->is_delayed)
        sc_break_block(entity->level, &click);
}
