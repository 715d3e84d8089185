#include "sim/level/living/food.h"

#include "sim/level/living/living.h"
#include "sim/level/player_state.h"

bool sc_can_eat(const sc_entity *player) {
    return sc_is_invulnerable_player(player) || player->player->food.level < SC_MAX_FOOD;
}

void sc_feed(sc_entity *player, int32_t nutrition, float saturation) {
    sc_food *food = &player->player->food;
    food->level = CLAMP(sc_wrap_add32(food->level, nutrition), 0, SC_MAX_FOOD);
    food->saturation = (float)sc_clamp(food->saturation + saturation, 0, food->level);
}

void sc_exhaust(sc_entity *player, float exhaustion) {
    if (!sc_is_invulnerable_player(player))
        sc_add_exhaustion(&player->player->food, exhaustion);
}
