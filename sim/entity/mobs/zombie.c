// Zombies, husks, drowned and zombified piglins: their rolls, their jockeys, their reinforcements,
// and drowning.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/mobs/variants.h"
#include "sim/level/difficulty.h"
#include "sim/level/players.h"

#define LEADER_BONUS "minecraft:leader_zombie_bonus"
#define CALLER_CHARGE "minecraft:reinforcement_caller_charge"

enum {
    DROWNING_TICKS = 600,
    REINFORCEMENT_TRIES = 50,
    EVENT_ZOMBIE_DROWNED = 1040,
    EVENT_HUSK_DROWNED = 1041,
};

void sc_zombie_age_changed(sc_entity *zombie) {
    sc_remove_modifier(zombie, SC_ATTRIBUTE_MOVEMENT_SPEED, "minecraft:baby");
    if (sc_is_baby(zombie))
        sc_add_modifier(zombie,
                        (sc_attribute_modifier){SC_ATTRIBUTE_MOVEMENT_SPEED, "minecraft:baby", 0.5,
                                                SC_ADD_MULTIPLIED_BASE, false});
}

void sc_roll_zombie_attributes(sc_entity *zombie, float special, sc_spawn_reason reason) {
    sc_random *random = &zombie->random;
    bool calls_help = zombie->type != SC_ENTITY_ZOMBIFIED_PIGLIN;
    sc_set_attribute_base(zombie, SC_ATTRIBUTE_SPAWN_REINFORCEMENTS,
                          calls_help ? sc_random_double(random) * 0.1F : 0);
    sc_add_bonus(zombie, SC_ATTRIBUTE_KNOCKBACK_RESISTANCE, "minecraft:random_spawn_bonus",
                 sc_random_double(random) * 0.05F, SC_ADD_VALUE);
    double range = sc_random_double(random) * 1.5 * special;
    if (range > 1)
        sc_add_bonus(zombie, SC_ATTRIBUTE_FOLLOW_RANGE, "minecraft:zombie_random_spawn_bonus",
                     range, SC_ADD_MULTIPLIED_TOTAL);
    if (sc_random_float(random) >= special * 0.05F)
        return;
    sc_add_bonus(zombie, SC_ATTRIBUTE_SPAWN_REINFORCEMENTS, LEADER_BONUS,
                 sc_random_double(random) * 0.25 + 0.5, SC_ADD_VALUE);
    sc_add_bonus(zombie, SC_ATTRIBUTE_MAX_HEALTH, LEADER_BONUS, sc_random_double(random) * 3 + 1,
                 SC_ADD_MULTIPLIED_TOTAL);
    if (reason != SC_SPAWN_REASON_CONVERSION)
        sc_set_health(zombie, sc_max_health(zombie));
    sc_set_mob_flag(zombie, "CanBreakDoors", true);
}

void sc_arm_zombified_piglin(sc_entity *piglin, sc_random *random) {
    sc_give_item(piglin, SC_MAINHAND,
                 sc_random_below(random, 20) ? SC_ITEM_GOLDEN_SWORD : SC_ITEM_GOLDEN_SPEAR);
}

static void roll_equipment(sc_mob_spawn *spawn) {
    static const sc_item tools[] = {SC_ITEM_IRON_SWORD, SC_ITEM_IRON_SPEAR, SC_ITEM_IRON_SHOVEL};
    sc_entity *zombie = spawn->mob;
    sc_random *random = spawn->random;
    if (zombie->type == SC_ENTITY_ZOMBIFIED_PIGLIN) {
        sc_arm_zombified_piglin(zombie, random);
    } else if (zombie->type == SC_ENTITY_DROWNED) {
        if (sc_random_float(random) > 0.9)
            sc_give_item(zombie, SC_MAINHAND,
                         sc_random_below(random, 16) < 10 ? SC_ITEM_TRIDENT : SC_ITEM_FISHING_ROD);
    } else {
        sc_roll_armour(spawn);
        if (sc_random_float(random) <
            (spawn->level->server->difficulty == SC_HARD ? 0.05F : 0.01F)) {
            int32_t choice = sc_random_below(random, 6);
            sc_give_item(zombie, SC_MAINHAND, tools[MIN(choice, 2)]);
        }
    }
    sc_roll_enchantments(spawn);
}

static sc_entity *free_chicken_near(const sc_entity *zombie) {
    SC_EACH_ENTITY (other, zombie->level, sc_box_grow(zombie->box, 5, 3, 5)) {
        if (other->type == SC_ENTITY_CHICKEN && sc_is_alive(other) && !other->passengers.count &&
            !sc_vehicle_of(other))
            return other;
    }
    return NULL;
}

// A baby may mount a chicken that is near, or else one that is made for it.
static void roll_chicken_jockey(sc_mob_spawn *spawn) {
    sc_entity *chicken = NULL;
    if (sc_random_float(spawn->random) < 0.05)
        chicken = free_chicken_near(spawn->mob);
    else if (sc_random_float(spawn->random) < 0.05)
        chicken = sc_spawn_companion(spawn, SC_ENTITY_CHICKEN, SC_SPAWN_REASON_JOCKEY, NULL);
    if (chicken) {
        sc_as_mob(chicken)->flag = true;
        sc_entity_mount(spawn->mob, chicken);
    }
}

void sc_finalize_zombie(sc_mob_spawn *spawn) {
    sc_entity *zombie = spawn->mob;
    bool is_converted = spawn->reason == SC_SPAWN_REASON_CONVERSION;
    sc_finalize_mob(spawn);
    if (!is_converted)
        zombie->living->can_pick_up_loot = sc_random_float(spawn->random) < 0.55F * spawn->special;
    if (sc_start_group(spawn, SC_NO_BABIES))
        spawn->group->are_babies = sc_random_float(spawn->random) < 0.05F;
    if (spawn->group->are_babies) {
        sc_make_baby(zombie);
        if (!spawn->group->has_no_jockeys)
            roll_chicken_jockey(spawn);
    }
    sc_set_mob_flag(zombie, "CanBreakDoors",
                    sc_random_float(spawn->random) < spawn->special * 0.1F);
    if (!is_converted)
        roll_equipment(spawn);
    sc_roll_zombie_attributes(zombie, spawn->special, spawn->reason);
}

// A husk that spawns naturally may ride a camel husk, with a parched behind it.
static void finalize_husk(sc_mob_spawn *spawn) {
    sc_entity *husk = spawn->mob;
    if (spawn->reason != SC_SPAWN_REASON_CONVERSION)
        husk->living->can_pick_up_loot = sc_random_float(spawn->random) < 0.55F * spawn->special;
    if (spawn->reason != SC_SPAWN_REASON_NATURAL ||
        !sc_has_room_to_spawn(spawn->level, SC_ENTITY_CAMEL_HUSK,
                              sc_bottom_centre_of(sc_pos_at(husk->pos))) ||
        sc_random_float(spawn->random) >= 0.1F)
        return;
    sc_give_item(husk, SC_MAINHAND, SC_ITEM_IRON_SPEAR);
    sc_entity *camel = sc_spawn_companion(spawn, SC_ENTITY_CAMEL_HUSK, spawn->reason, NULL),
              *parched = sc_spawn_companion(spawn, SC_ENTITY_PARCHED, spawn->reason, NULL);
    sc_entity_mount(husk, camel);
    if (parched)
        sc_entity_mount(parched, camel);
}

static void finalize_drowned(sc_mob_spawn *spawn) {
    sc_entity *drowned = spawn->mob;
    if (!sc_equipment(drowned, SC_OFFHAND)->count && sc_random_float(spawn->random) < 0.03F) {
        sc_give_item(drowned, SC_OFFHAND, SC_ITEM_NAUTILUS_SHELL);
        drowned->living->drop_chances[SC_OFFHAND] = SC_GUARANTEED_DROP;
    }
    bool is_in_ruin = spawn->reason == SC_SPAWN_REASON_STRUCTURE;
    if ((is_in_ruin || spawn->reason == SC_SPAWN_REASON_NATURAL) &&
        sc_equipment(drowned, SC_MAINHAND)->item == SC_ITEM_TRIDENT &&
        sc_random_float(spawn->random) < 0.5F && !sc_is_baby(drowned) &&
        !sc_is_in_biome(drowned, "more_frequent_drowned_spawns")) {
        sc_entity *mount =
            sc_spawn_companion(spawn, SC_ENTITY_ZOMBIE_NAUTILUS, spawn->reason, NULL);
        mount->living->is_persistent = is_in_ruin;
        sc_entity_mount(drowned, mount);
    }
}

static void finalize(sc_mob_spawn *spawn) {
    sc_finalize_zombie(spawn);
    if (spawn->mob->type == SC_ENTITY_HUSK)
        finalize_husk(spawn);
    else if (spawn->mob->type == SC_ENTITY_DROWNED)
        finalize_drowned(spawn);
}

// Returns 0, or from 7 to 40 blocks to either side.
static int32_t reinforcement_offset(sc_random *random) {
    int32_t distance = sc_random_inclusive(random, 7, 40);
    return distance * sc_random_inclusive(random, -1, 1);
}

static bool place_reinforcement(sc_level *level, sc_entity *caller, sc_entity *helper) {
    sc_spawn_placement placement = sc_level_spawn_placement(level, SC_SPAWN_REASON_REINFORCEMENT);
    for (int i = 0; i < REINFORCEMENT_TRIES; i++) {
        sc_pos pos = sc_pos_at(caller->pos);
        pos.x += reinforcement_offset(&caller->random);
        pos.y += reinforcement_offset(&caller->random);
        pos.z += reinforcement_offset(&caller->random);
        if (!sc_is_spawn_position_ok(&placement, helper->type, pos) ||
            !sc_passes_spawn_rule(&placement, helper->type, pos))
            continue;
        sc_entity_set_pos(level, helper, sc_corner_of(pos));
        if (sc_player_distance_squared(level, helper->pos) >= 7 * 7 &&
            sc_is_unobstructed(level, helper) &&
            sc_has_room_to_spawn(level, helper->type, helper->pos))
            return true;
    }
    return false;
}

// Each call makes both zombies less likely to call again.
static void call_reinforcement(sc_level *level, sc_entity *caller) {
    sc_entity *helper = sc_entity_spawn(level, caller->type, caller->pos);
    if (!place_reinforcement(level, caller, helper)) {
        sc_entity_discard(level, helper);
        return;
    }
    helper->old_pos = helper->pos;
    sc_finalize_spawn(level, helper, SC_SPAWN_REASON_REINFORCEMENT);
    sc_add_bonus(helper, SC_ATTRIBUTE_SPAWN_REINFORCEMENTS, "minecraft:reinforcement_callee_charge",
                 -0.05F, SC_ADD_VALUE);
    const sc_attribute_modifier *charge =
        sc_modifier_of(caller, SC_ATTRIBUTE_SPAWN_REINFORCEMENTS, CALLER_CHARGE);
    sc_add_bonus(caller, SC_ATTRIBUTE_SPAWN_REINFORCEMENTS, CALLER_CHARGE,
                 (charge ? charge->amount : 0) - 0.05, SC_ADD_VALUE);
}

bool sc_zombie_hurt(sc_level *level, sc_entity *zombie, float damage, sc_damage_source source) {
    if (!sc_living_hurt(level, zombie, damage, source))
        return false;
    if (source.attacker && source.attacker->living && level->server->difficulty == SC_HARD &&
        sc_random_float(&zombie->random) <
            sc_attribute_value(zombie, SC_ATTRIBUTE_SPAWN_REINFORCEMENTS) &&
        sc_spawns_monsters(level->server))
        call_reinforcement(level, zombie);
    return true;
}

static void drown(sc_level *level, sc_entity *zombie) {
    bool is_husk = zombie->type == SC_ENTITY_HUSK;
    if ((!is_husk && zombie->type != SC_ENTITY_ZOMBIE) ||
        !sc_tick_conversion(zombie, zombie->has_eyes_in_water, DROWNING_TICKS))
        return;
    sc_entity *next = sc_convert_mob(zombie, is_husk ? SC_ENTITY_ZOMBIE : SC_ENTITY_DROWNED,
                                     SC_KEEPS_EQUIPMENT | SC_KEEPS_LOOTING);
    if (!next)
        return;
    sc_roll_zombie_attributes(
        next, sc_special_multiplier(sc_local_difficulty(level, sc_pos_at(next->pos))),
        SC_SPAWN_REASON_CONVERSION);
    sc_mob_level_event(next, is_husk ? EVENT_HUSK_DROWNED : EVENT_ZOMBIE_DROWNED);
}

void sc_zombie_fields(const sc_codec *codec, sc_entity *zombie) {
    sc_conversion_timer *conversion = &sc_as_mob(zombie)->conversion;
    sc_exposure_field(codec, "InWaterTime", zombie->has_eyes_in_water, conversion);
    // A zombie villager never drowns, and its conversion is its cure.
    sc_conversion_field(codec, "DrownedConversionTime",
                        zombie->type == SC_ENTITY_ZOMBIE_VILLAGER ? &(sc_conversion_timer){0}
                                                                  : conversion);
}

static const char *sound(sc_entity *zombie, sc_living_sound sound, const char *usual) {
    static const char *const wet[] = {"ambient_water", "hurt_water", "death_water"};
    if (zombie->type != SC_ENTITY_DROWNED)
        return usual;
    if (sound <= SC_SOUND_DEATH && sc_is_in_water(zombie))
        return sc_voice_sound(zombie, wet[sound]);
    return sound == SC_SOUND_SWIM ? "entity.drowned.swim" : usual;
}

const sc_mob_rules sc_zombie_mob = {SC_MONSTER_HOOKS,
                                    .living.hurt = sc_zombie_hurt,
                                    .living.killed = sc_zombie_killed,
                                    .fields = sc_zombie_fields,
                                    .finalize = finalize,
                                    .after_tick = drown,
                                    .on_age_change = sc_zombie_age_changed,
                                    .sound = sound};
