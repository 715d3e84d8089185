#include "sim/entity/mobs/spawn_rolls.h"

#include "sim/entity/mobs/ageing.h"
#include "sim/level/difficulty.h"
#include "sim/loot/enchantments/enchantments.h"

#define SPAWN_BONUS "minecraft:random_spawn_bonus"

enum { ARMOUR_MATERIALS = 6, ARMOUR_PIECES = 4 };

void sc_roll_mob(sc_level *level, sc_entity *mob, sc_spawn_reason reason, sc_spawn_group *group) {
    sc_mob_spawn spawn = {
        level,          mob,
        reason,         group,
        &level->random, sc_special_multiplier(sc_local_difficulty(level, sc_pos_at(mob->pos)))};
    if (sc_mob_hooks(mob)->finalize)
        sc_mob_hooks(mob)->finalize(&spawn);
    else
        sc_finalize_mob(&spawn);
}

bool sc_start_group(sc_mob_spawn *spawn, float baby_chance) {
    if (spawn->group->is_started)
        return false;
    spawn->group->is_started = true;
    spawn->group->baby_chance = baby_chance;
    return true;
}

void sc_add_bonus(sc_entity *mob, sc_attribute attribute, const char *id, double amount,
                  sc_modifier_operation operation) {
    sc_add_modifier(mob, (sc_attribute_modifier){attribute, id, amount, operation, true});
}

void sc_finalize_mob(sc_mob_spawn *spawn) {
    sc_entity *mob = spawn->mob;
    sc_spawn_group *group = spawn->group;
    if (sc_mob_has(mob, SC_MOB_AGES)) {
        sc_start_group(spawn, 0.05F);
        if (group->size > 0 && group->baby_chance >= 0 &&
            sc_random_float(spawn->random) <= group->baby_chance)
            sc_make_baby(mob);
        group->size++;
    }
    if (!sc_modifier_of(mob, SC_ATTRIBUTE_FOLLOW_RANGE, SPAWN_BONUS))
        sc_add_bonus(mob, SC_ATTRIBUTE_FOLLOW_RANGE, SPAWN_BONUS,
                     sc_random_triangle(spawn->random, 0, 0.11485000000000001),
                     SC_ADD_MULTIPLIED_BASE);
    mob->living->is_left_handed = sc_random_float(spawn->random) < 0.05F;
}

void sc_give_item(sc_entity *mob, sc_equipment_slot slot, sc_item item) {
    sc_equip(mob, slot, sc_stack_of(item, 1));
}

// The pieces are of one material. They go on from the head down, and each may be the last.
void sc_roll_armour(sc_mob_spawn *spawn) {
#define SUIT(NAME)                                                                                 \
    {                                                                                              \
        SC_ITEM_##NAME##_HELMET, SC_ITEM_##NAME##_CHESTPLATE, SC_ITEM_##NAME##_LEGGINGS,           \
            SC_ITEM_##NAME##_BOOTS                                                                 \
    }
    static const sc_item suits[ARMOUR_MATERIALS][ARMOUR_PIECES] = {
        SUIT(LEATHER), SUIT(COPPER), SUIT(GOLDEN), SUIT(CHAINMAIL), SUIT(IRON), SUIT(DIAMOND)};
    if (sc_random_float(spawn->random) >= 0.15F * spawn->special)
        return;
    int material = sc_random_below(spawn->random, 3);
    for (int i = 0; i < 3; i++)
        material += sc_random_float(spawn->random) < 0.1087F;
    float stop_chance = spawn->level->server->difficulty == SC_HARD ? 0.1F : 0.25F;
    for (int piece = 0; piece < ARMOUR_PIECES; piece++) {
        if (piece > 0 && sc_random_float(spawn->random) < stop_chance)
            return;
        sc_equipment_slot slot = (sc_equipment_slot)(SC_HEAD - piece);
        if (!sc_equipment(spawn->mob, slot)->count)
            sc_give_item(spawn->mob, slot, suits[material][piece]);
    }
}

static void roll_enchantment(sc_mob_spawn *spawn, sc_equipment_slot slot, float chance) {
    sc_stack *stack = sc_equipment(spawn->mob, slot);
    if (stack->count && sc_random_float(spawn->random) < chance * spawn->special)
        *stack = sc_enchant_from_provider(spawn->level, *stack, "mob_spawn_equipment",
                                          spawn->special, spawn->random);
}

void sc_roll_enchantments(sc_mob_spawn *spawn) {
    roll_enchantment(spawn, SC_MAINHAND, 0.25F);
    sc_stack *weapon = sc_equipment(spawn->mob, SC_MAINHAND);
    if (spawn->mob->type == SC_ENTITY_PILLAGER && sc_random_below(spawn->random, 300) == 0)
        *weapon = sc_enchant_from_provider(spawn->level, *weapon, "pillager_spawn_crossbow",
                                           spawn->special, spawn->random);
    for (sc_equipment_slot slot = SC_FEET; slot <= SC_HEAD; slot++)
        roll_enchantment(spawn, slot, 0.5F);
}

sc_entity *sc_spawn_companion(sc_mob_spawn *spawn, sc_entity_type type, sc_spawn_reason reason,
                              sc_spawn_group *group) {
    if (!sc_may_exist(spawn->level, type))
        return NULL;
    sc_entity *other = sc_entity_spawn(spawn->level, type, spawn->mob->pos);
    other->yaw = other->old_yaw = spawn->mob->yaw;
    sc_roll_mob(spawn->level, other, reason, group ? group : &(sc_spawn_group){0});
    return other;
}
