// The hooks of each family of mobs, which mob_facts.c gives to their types.
#pragma once

#include "sim/entity/mobs/mob.h"

// Monsters.
extern const sc_mob_rules sc_plain_monster, sc_zombie_mob, sc_zombie_villager_mob, sc_skeleton_mob,
    sc_other_skeleton_mob, sc_creeper_mob, sc_spider_mob, sc_slime_mob, sc_sulfur_cube_mob,
    sc_piglin_mob, sc_hoglin_mob, sc_zoglin_mob, sc_raider_mob, sc_enderman_mob, sc_endermite_mob,
    sc_blaze_mob, sc_guardian_mob, sc_shulker_mob, sc_wither_mob, sc_creaking_mob, sc_warden_mob,
    sc_dragon_mob;

// Animals on land.
extern const sc_mob_rules sc_plain_animal, sc_chicken_mob, sc_cow_mob, sc_mooshroom_mob, sc_pig_mob,
    sc_sheep_mob, sc_horse_mob, sc_wolf_mob, sc_cat_mob, sc_ocelot_mob, sc_goat_mob, sc_fox_mob,
    sc_rabbit_mob, sc_panda_mob, sc_polar_bear_mob, sc_armadillo_mob, sc_strider_mob;

// Mobs that swim.
extern const sc_mob_rules sc_fish_mob, sc_tadpole_mob, sc_squid_mob, sc_dolphin_mob, sc_axolotl_mob,
    sc_nautilus_mob, sc_frog_mob, sc_turtle_mob;

// Mobs that fly.
extern const sc_mob_rules sc_bat_mob, sc_bee_mob, sc_parrot_mob, sc_allay_mob, sc_ghast_mob,
    sc_happy_ghast_mob, sc_phantom_mob, sc_vex_mob;

// Golems and villagers.
extern const sc_mob_rules sc_snow_golem_mob, sc_iron_golem_mob, sc_copper_golem_mob,
    sc_villager_mob;

// The hooks of an armour stand, which is a living entity and no mob.
extern const sc_living_rules sc_armour_stand_rules;

// Sets the size of a slime or another cube, with its attributes, and heals it.
void sc_resize_cube(sc_entity *cube, int32_t size);

// These are what all cubes do: see sc_mob_rules and sc_living_rules.
void sc_cube_start(sc_entity *cube);
void sc_cube_fields(const sc_codec *codec, sc_entity *cube);
void sc_cube_land(sc_level *level, sc_entity *cube);
void sc_cube_split(sc_level *level, sc_entity *cube);
float sc_cube_scale(const sc_entity *cube);
void sc_cube_read_size(const sc_codec *codec, sc_entity *cube);
const char *sc_cube_sound(sc_entity *cube, sc_living_sound sound, const char *usual);

// Makes the rolls that every zombie gets.
void sc_finalize_zombie(sc_mob_spawn *spawn);

// Makes a zombie's rolls for its attributes, which come from its own generator.
void sc_roll_zombie_attributes(sc_entity *zombie, float special, sc_spawn_reason reason);

// Gives a zombified piglin its weapon.
void sc_arm_zombified_piglin(sc_entity *piglin, sc_random *random);

// These are what all zombies do: see sc_mob_rules and sc_living_rules.
void sc_zombie_fields(const sc_codec *codec, sc_entity *zombie);
void sc_zombie_age_changed(sc_entity *zombie);
bool sc_zombie_hurt(sc_level *level, sc_entity *zombie, float damage, sc_damage_source source);
bool sc_zombie_killed(sc_level *level, sc_entity *zombie, sc_entity *victim,
                      sc_damage_source source);

// Gives a villager or a zombie villager the type of its biome, unless it has had one.
void sc_finalize_villager_type(sc_entity *mob);

// Drops the stacks of a list in its NBT, such as "Inventory", and removes the list.
void sc_drop_kept_items(sc_entity *mob, const char *name);

// Moves a swimming mob for a tick in water, where it keeps 90% of its speed and loses `sinking`.
void sc_swim(sc_level *level, sc_entity *mob, double sinking);

// Takes a tick of air from a mob that is out of water, and hurts it when it has none. `air` is what
// it had before its base tick.
void sc_gasp(sc_level *level, sc_entity *mob, int32_t air, bool is_wet, const char *damage_type);

// The `start` hook of a mob that picks things up by nature.
static inline void sc_start_picking_up(sc_entity *mob) {
    mob->living->can_pick_up_loot = true;
}

// Slows the fall of a mob that flutters.
static inline void sc_flutter(sc_level *level, sc_entity *mob) {
    if (!mob->is_on_ground && mob->velocity.y < 0)
        sc_scale_velocity(mob, 1, 0.6, 1);
}

// The `can_use_slot` hook of a mob that takes a saddle once it has grown up.
bool sc_has_saddle_slot(const sc_entity *mob, sc_equipment_slot slot);

// The `interact` hook of such a mob.
bool sc_ride_or_feed(sc_level *level, sc_entity *mob, const sc_click *click);

// The `base_tick` hook of a mob that drowns in air.
void sc_breathe_water(sc_level *level, sc_entity *mob);

// This begins the hooks of a mob that currents do not push.
#define SC_SWIMMER_HOOKS SC_ANIMAL_HOOKS, .living.ignores_currents = true
