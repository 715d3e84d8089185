// A living entity's death, and what it leaves behind.
//
// Unverified: no capture of the game checks a mob's loot, equipment or wither rose. The evidence is
// simctl's own tests.
#include "sim/entity/living/parts.h"
#include "sim/item/components.h"
#include "sim/level/drops.h"
#include "sim/level/experience.h"
#include "sim/level/game_events.h"
#include "sim/level/living/equipment.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"
#include "sim/loot/enchantments/enchantments.h"

enum { DYING_TICKS = 20, PICKUP_DELAY_TICKS = 10 };

sc_entity *sc_drop_from(sc_entity *entity, sc_stack stack, float height) {
    if (!stack.count)
        return NULL;
    sc_entity *item =
        sc_spawn_item(entity->level, sc_vec_add(entity->pos, sc_vec_of(0, height, 0)), stack);
    sc_as_item(item)->pickup_delay = PICKUP_DELAY_TICKS;
    return item;
}

static void drop_loot_table(sc_level *level, sc_entity *entity, sc_damage_source source) {
    sc_living *living = entity->living;
    g_autofree char *usual = g_strconcat("entities/", sc_entity_types[entity->type].name, NULL);
    sc_entity *player =
        living->last_player_ticks > 0 ? sc_referred_entity(level, &living->last_player) : NULL;
    sc_loot_situation death = {.level = level,
                               .origin = entity->pos,
                               .entity = entity,
                               .last_player = player,
                               .damage = &source,
                               .luck = player ? (float)sc_attribute_value(player, SC_ATTRIBUTE_LUCK)
                                              : 0,
                               .seed = sc_nbt_integer(entity->rest, "DeathLootTableSeed", 0)};
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&death, sc_nbt_text(entity->rest, "DeathLootTable", usual), &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_drop_from(entity, loot.items[i], 0);
}

// A piece that drops by chance is worn by a random amount, and mostly nearly through.
static void drop_piece(sc_level *level, sc_entity *entity, sc_equipment_slot slot,
                       sc_damage_source source) {
    sc_stack stack = *sc_equipment(entity, slot);
    float chance = entity->living->drop_chances[slot];
    bool is_sure = chance > 1;
    if (!stack.count || chance == 0 || (!is_sure && entity->living->last_player_ticks <= 0) ||
        sc_has_enchantment_effect(level, stack, "prevent_equipment_drop"))
        return;
    chance = sc_enchanted_drop_chance(entity, source, chance);
    if (!(sc_random_float(&entity->random) < chance))
        return;
    int32_t limit = sc_max_damage(&level->server->components, stack);
    if (!is_sure && limit > 0) {
        int32_t most = 1 + sc_random_below(&entity->random, MAX(limit - 3, 1));
        stack = sc_with_damage(&level->server->components, stack,
                               limit - sc_random_below(&entity->random, most));
    }
    sc_drop_from(entity, stack, 0);
    sc_equip(entity, slot, (sc_stack){0});
}

int32_t sc_mob_experience(sc_level *level, sc_entity *entity) {
    int32_t points = entity->living->experience;
    for (sc_equipment_slot slot = 0; points > 0 && slot < SC_SADDLE; slot++)
        if (sc_equipment(entity, slot)->count && entity->living->drop_chances[slot] <= 1)
            points += sc_random_inclusive(&entity->random, 1, 3);
    return points;
}

int32_t sc_experience_reward(sc_level *level, sc_entity *entity, sc_entity *killer) {
    const sc_living_rules *rules = entity->living->rules;
    int32_t points = (rules->experience ? rules->experience : sc_mob_experience)(level, entity);
    sc_loot_situation death = {.level = level, .origin = entity->pos, .entity = entity};
    if (!killer || !killer->living)
        return points;
    return sc_to_int(sc_enchanted_value(&death, *sc_equipment(killer, SC_MAINHAND),
                                        "mob_experience", (float)points));
}

void sc_drop_death_loot(sc_level *level, sc_entity *entity, sc_damage_source source) {
    const sc_living *living = entity->living;
    const sc_living_rules *rules = living->rules;
    bool is_allowed = level->server->game_rules[SC_RULE_MOB_DROPS];
    if (is_allowed && (rules->is_monster || !sc_is_baby(entity))) {
        drop_loot_table(level, entity, source);
        for (sc_equipment_slot slot = 0; sc_is_mob(entity) && slot < SC_EQUIPMENT_SLOTS; slot++)
            drop_piece(level, entity, slot, source);
        if (rules->drop_custom_loot)
            rules->drop_custom_loot(level, entity, source);
    }
    if (rules->drop_inventory)
        rules->drop_inventory(level, entity);
    if (!living->skips_experience &&
        (entity->player ||
         (is_allowed && living->last_player_ticks > 0 && sc_drops_experience(entity))))
        sc_award_experience(level, entity->pos, (sc_vec){0},
                            sc_experience_reward(level, entity, source.attacker));
}

void sc_leave_wither_rose(sc_level *level, sc_entity *entity) {
    const sc_entity *killer = sc_kill_credit(entity);
    if (!killer || killer->type != SC_ENTITY_WITHER)
        return;
    sc_pos pos = sc_pos_at(entity->pos);
    sc_state rose = sc_default_state(SC_BLOCK_WITHER_ROSE);
    if (level->server->game_rules[SC_RULE_MOB_GRIEFING] &&
        sc_state_has(sc_get_block(level, pos), SC_IS_AIR) && sc_can_survive(level, pos, rose))
        sc_set_block(level, pos, rose, SC_UPDATE_NEIGHBOURS);
    else
        sc_spawn_item(level, entity->pos, sc_stack_of(SC_ITEM_WITHER_ROSE, 1));
}

void sc_living_die(sc_level *level, sc_entity *entity, sc_damage_source source) {
    if (entity->is_removed || entity->living->is_dead)
        return;
    entity->living->is_dead = true;
    sc_entity *killer = source.attacker;
    if (!killer || !killer->living || !killer->living->rules->killed ||
        killer->living->rules->killed(level, killer, entity, source)) {
        sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DIE, entity);
        sc_drop_death_loot(level, entity, source);
        sc_leave_wither_rose(level, entity);
    }
    entity->living->pose = SC_POSE_DYING;
    sc_refresh_size(entity);
}

void sc_living_tick_death(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    living->dead_ticks = sc_wrap_add32(living->dead_ticks, 1);
    if (living->dead_ticks < DYING_TICKS || entity->is_removed)
        return;
    if (living->rules->before_removal)
        living->rules->before_removal(level, entity);
    sc_trigger_death_effects(level, entity);
    if (!entity->player)
        sc_entity_discard(level, entity);
}
