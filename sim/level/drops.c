#include "sim/level/drops.h"

#include "sim/item/components.h"
#include "sim/level/block_entities.h"
#include "sim/level/entities.h"

enum { PICKUP_DELAY_TICKS = 10 };

#define ITEM_SIZE 0.25
// The game's deviation for a spilled item's velocity, to the last bit.
#define SPILL_SPREAD 0.11485000171139836

sc_entity *sc_spawn_moving_item(sc_level *level, sc_vec pos, sc_stack stack, sc_vec velocity) {
    sc_entity *item = sc_entity_spawn(level, SC_ENTITY_ITEM, pos);
    sc_set_velocity(item, velocity);
    sc_as_item(item)->stack = stack;
    return item;
}

sc_entity *sc_spawn_item(sc_level *level, sc_vec pos, sc_stack stack) {
    sc_entity *item = sc_spawn_moving_item(level, pos, stack, (sc_vec){0});
    double east = sc_random_double(&item->random) * 0.2 - 0.1;
    item->velocity = sc_vec_of(east, 0.2, sc_random_double(&item->random) * 0.2 - 0.1);
    item->is_random = true;
    return item;
}

void sc_pop_item(sc_level *level, sc_pos pos, sc_stack stack) {
    sc_vec at = sc_centre_of(pos);
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] += sc_random_double(&level->random) * 0.5 - 0.25;
    at.y -= ITEM_SIZE / 2;
    if (stack.count && level->server->game_rules[SC_RULE_BLOCK_DROPS])
        sc_as_item(sc_spawn_item(level, at, stack))->pickup_delay = PICKUP_DELAY_TICKS;
}

void sc_pop_item_from_face(sc_level *level, sc_pos pos, sc_direction face, sc_stack stack) {
    sc_vec step = sc_corner_of(sc_step((sc_pos){0}, face)), at = sc_centre_of(pos), velocity;
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] += step.at[axis] == 0 ? sc_random_double(&level->random) * 0.5 - 0.25
                                          : step.at[axis] * (0.5 + ITEM_SIZE / 2);
    at.y -= ITEM_SIZE / 2;
    for (int axis = 0; axis < 3; axis++) {
        double low = axis == SC_Y ? 0 : -0.1;
        velocity.at[axis] = step.at[axis] == 0
                                ? sc_random_double(&level->random) * (0.1 - low) + low
                                : step.at[axis] * 0.1 + (low + 0.1);
    }
    if (!stack.count || !level->server->game_rules[SC_RULE_BLOCK_DROPS])
        return;
    sc_entity *item = sc_entity_spawn(level, SC_ENTITY_ITEM, at);
    item->velocity = velocity;
    item->is_random = true;
    sc_as_item(item)->stack = stack;
    sc_as_item(item)->pickup_delay = PICKUP_DELAY_TICKS;
}

void sc_drop_contents(sc_level *level, sc_vec pos, sc_stack *slots, int count) {
    for (sc_stack *stack = slots; stack < slots + count; stack++) {
        sc_vec at;
        for (int axis = 0; axis < 3; axis++)
            at.at[axis] = floor(pos.at[axis]) + sc_random_double(&level->random) * (1 - ITEM_SIZE) +
                          (axis == SC_Y ? 0 : ITEM_SIZE / 2);
        while (stack->count) {
            int32_t batch = sc_random_below(&level->random, 21) + 10;
            sc_entity *item = sc_spawn_item(level, at, sc_stack_split(stack, batch));
            for (int axis = 0; axis < 3; axis++)
                item->velocity.at[axis] =
                    sc_random_triangle(&level->random, axis == SC_Y ? 0.2 : 0, SPILL_SPREAD);
        }
    }
}

void sc_list_loot(sc_level *level, sc_pos pos, sc_state state, sc_breaker by, sc_stacks *loot) {
    if (level->server->skips_loot)
        return;
    sc_block_entity *entity = by.block_entity ? by.block_entity : sc_find_block_entity(level, pos);
    if (entity && sc_family_of(state) == SC_FAMILY_MOVING_PISTON)
        state = entity->moving.block;
    sc_stack tool = by.tool ? *by.tool : (sc_stack){0};
    level->rules.roll_block_loot(&(sc_loot_situation){.level = level,
                                                      .origin = sc_centre_of(pos),
                                                      .entity = by.entity,
                                                      .tool = &tool,
                                                      .state = &state,
                                                      .block_entity = entity,
                                                      .explosion_radius = by.explosion_radius,
                                                      .has_unseen_player = by.tool && !by.entity},
                                 loot);
}

void sc_spawn_after_break(sc_level *level, sc_pos pos, sc_state state, sc_stack tool,
                          bool drops_experience) {
    if (level->server->skips_loot)
        return;
    if (sc_rules_of(level, state)->spawn_after_break)
        sc_rules_of(level, state)->spawn_after_break(level, pos, state, tool, drops_experience);
    if (drops_experience)
        level->rules.drop_block_experience(level, pos, state, tool);
}

void sc_drop_loot_by(sc_level *level, sc_pos pos, sc_state state, sc_breaker by) {
    SC_AUTO sc_stacks loot = {0};
    sc_list_loot(level, pos, state, by, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_pop_item(level, pos, loot.items[i]);
    sc_spawn_after_break(level, pos, state, by.tool ? *by.tool : (sc_stack){0}, true);
}

void sc_drop_loot(sc_level *level, sc_pos pos, sc_state state) {
    sc_drop_loot_by(level, pos, state, (sc_breaker){0});
}

sc_stack sc_stack_named_after(const sc_entity *entity, sc_item item) {
    const sc_nbt *name = sc_nbt_child(entity->rest, "CustomName");
    sc_stack stack = sc_stack_of(item, 1);
    return name ? sc_with_component(&entity->level->server->components, stack, "custom_name", name)
                : stack;
}

void sc_throw_item(sc_level *level, sc_vec at, sc_direction facing, int inaccuracy,
                   sc_stack stack) {
    // The item starts a little low, since its position is its bottom.
    at.y -= sc_is_horizontal(facing) ? 0.15625 : 0.125;
    sc_entity *item = sc_spawn_item(level, at, stack);
    sc_vec aim = sc_vec_toward(facing, sc_random_double(&level->random) * 0.1 + 0.2);
    aim.y = 0.2;
    for (int axis = 0; axis < 3; axis++)
        item->velocity.at[axis] =
            sc_random_triangle(&level->random, aim.at[axis], 0.0172275 * inaccuracy);
}
