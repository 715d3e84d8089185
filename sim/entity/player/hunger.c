// Hunger: what tires a player, and how food heals it or the lack of food hurts it.
#include "sim/entity/move.h"
#include "sim/entity/player/parts.h"

// The exhaustion that costs a point of saturation or of food, and that a point of health costs.
#define EXHAUSTION_PER_POINT 4.0F
#define EXHAUSTION_PER_HEALTH 6.0F

enum { FAST_HEALING_TICKS = 10, SLOW_TICKS = 80, LEAST_FOOD_TO_HEAL = 18 };

void sc_tick_peaceful_healing(sc_level *level, sc_entity *entity) {
    sc_food *food = &entity->player->food;
    if (level->server->difficulty != SC_PEACEFUL ||
        !level->server->game_rules[SC_RULE_NATURAL_HEALTH_REGENERATION])
        return;
    if (entity->ticks % 20 == 0) {
        sc_heal(entity, 1);
        if (food->saturation < SC_MAX_FOOD)
            food->saturation++;
    }
    if (entity->ticks % 10 == 0 && food->level < SC_MAX_FOOD)
        food->level++;
}

// Counts a tick toward the next healing or starving, and returns whether that is due.
static bool is_due(sc_food *food, int32_t ticks) {
    food->timer = food->timer >= ticks - 1 ? 0 : food->timer + 1;
    return food->timer == 0;
}

static void heal_for(sc_entity *entity, float exhaustion) {
    sc_heal(entity, exhaustion / EXHAUSTION_PER_HEALTH);
    sc_add_exhaustion(&entity->player->food, exhaustion);
}

// Starving stops at half health on easy, and at the last point on normal.
static void starve(sc_level *level, sc_entity *entity) {
    int32_t difficulty = level->server->difficulty;
    float health = entity->living->health;
    if (health > 10 || difficulty == SC_HARD || (health > 1 && difficulty == SC_NORMAL_DIFFICULTY))
        sc_entity_hurt(level, entity, 1, sc_damage_of("starve"));
}

void sc_tick_food(sc_level *level, sc_entity *entity) {
    sc_food *food = &entity->player->food;
    if (food->exhaustion > EXHAUSTION_PER_POINT) {
        food->exhaustion -= EXHAUSTION_PER_POINT;
        if (food->saturation > 0)
            food->saturation = fmaxf(food->saturation - 1, 0);
        else if (level->server->difficulty != SC_PEACEFUL)
            food->level = MAX(food->level, 1) - 1;
    }
    bool heals = level->server->game_rules[SC_RULE_NATURAL_HEALTH_REGENERATION] &&
                 entity->living->health > 0 && entity->living->health < sc_max_health(entity);
    if (heals && food->saturation > 0 && food->level >= SC_MAX_FOOD) {
        if (is_due(food, FAST_HEALING_TICKS))
            heal_for(entity, fminf(food->saturation, EXHAUSTION_PER_HEALTH));
    } else if (heals && food->level >= LEAST_FOOD_TO_HEAL) {
        if (is_due(food, SLOW_TICKS))
            heal_for(entity, EXHAUSTION_PER_HEALTH);
    } else if (food->level > 0) {
        food->timer = 0;
    } else if (is_due(food, SLOW_TICKS)) {
        starve(level, entity);
    }
}

// The game counts whole centimetres.
static void exhaust_over(sc_entity *entity, double distance_squared, float per_block) {
    int32_t centimetres = sc_floor((double)((float)sqrt(distance_squared) * 100) + 0.5);
    sc_exhaust(entity, per_block * (float)centimetres * 0.01F);
}

void sc_exhaust_by_moving(sc_entity *entity, sc_vec by) {
    if (entity->living->is_swimming || entity->has_eyes_in_water)
        exhaust_over(entity, sc_vec_length_squared(by), 0.01F);
    else if (entity->fluid_depth[SC_WATER] > 0)
        exhaust_over(entity, sc_vec_horizontal_squared(by), 0.01F);
    else if (entity->is_on_ground && entity->living->is_sprinting &&
             !sc_is_climbing(entity->level, entity))
        exhaust_over(entity, sc_vec_horizontal_squared(by), 0.1F);
}

void sc_exhaust_by_jumping(sc_entity *entity) {
    sc_exhaust(entity, entity->living->is_sprinting ? 0.2F : 0.05F);
}
