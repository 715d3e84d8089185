#include "sim/level/player_drops.h"

#include "sim/base/rounded_sine.h"
#include "sim/level/drops.h"
#include "sim/level/player_state.h"

enum { PICKUP_DELAY_TICKS = 40 };

static sc_vec velocity_around(sc_random *random) {
    float speed = sc_random_float(random) * 0.5F;
    float angle = sc_random_float(random) * (2 * SC_PI_FLOAT);
    return sc_vec_of(-sc_sin(angle) * speed, 0.2F, sc_cos(angle) * speed);
}

static sc_vec velocity_ahead(sc_entity *player) {
    float pitch = player->pitch * SC_RADIANS_PER_DEGREE, yaw = player->yaw * SC_RADIANS_PER_DEGREE;
    sc_sin_cos stray = sc_rounded_sin_cos(sc_random_float(&player->random) * (2 * SC_PI_FLOAT));
    float spread = 0.02F * sc_random_float(&player->random);
    float lift = sc_random_float(&player->random);
    lift -= sc_random_float(&player->random);
    return sc_vec_of(-sc_sin(yaw) * sc_cos(pitch) * 0.3F + stray.cosine * spread,
                     -sc_sin(pitch) * 0.3F + 0.1F + lift * 0.1F,
                     sc_cos(yaw) * sc_cos(pitch) * 0.3F + stray.sine * spread);
}

sc_entity *sc_throw_stack(sc_entity *player, sc_stack stack, sc_throw_kind kind) {
    if (!stack.count)
        return NULL;
    sc_vec pos = player->pos;
    pos.y = pos.y + sc_eye_height(player) - 0.3F;
    sc_entity *item = sc_spawn_item(player->level, pos, stack);
    sc_as_item(item)->pickup_delay = PICKUP_DELAY_TICKS;
    if (kind == SC_THROW_FROM_HAND)
        sc_keep_uuid(item, "Thrower", player);
    item->velocity =
        kind == SC_THROW_AROUND ? velocity_around(&player->random) : velocity_ahead(player);
    return item;
}

void sc_return_to_inventory(sc_entity *player, sc_stack stack) {
    sc_inventory *inventory = &player->player->inventory;
    while (stack.count) {
        int slot = sc_inventory_slot_for(inventory, stack);
        if (slot < 0) {
            sc_throw_stack(player, stack, SC_THROW_AHEAD);
            return;
        }
        sc_stack part =
            sc_stack_split(&stack, sc_max_stack_size(stack) - inventory->slots[slot].count);
        sc_inventory_add(inventory, &part);
    }
}
