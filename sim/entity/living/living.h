// The rules that mobs, armour stands and players share (the game's LivingEntity and Mob).
//
// A kind of entity that is living calls these from its own hooks. Where one type differs, it has a
// hook in its sc_living_rules, which calls the function here for the part that is shared. What the
// game's Player adds to taking damage and to travelling is in here too.
#pragma once

#include "sim/level/entity_sounds.h"

// Makes a new entity a living one, with its type's attributes and full health, and then runs the
// `start` hook. `living` starts as zeros, and it and `rules` must last as long as the entity.
void sc_start_living(sc_entity *entity, sc_living *living, const sc_living_rules *rules);

// Reads or writes the shared NBT fields, and then runs the `fields` hook.
void sc_living_fields(sc_level *level, const sc_codec *codec, sc_entity *entity);

// Sets its size from its type, its age, its pose and its scale, after any of them has changed. It
// does nothing to a player, whose size follows from its movement.
void sc_refresh_size(sc_entity *entity);

// Moves a new entity clear of blocks, as if it had grown from a point at its feet. Returns false if
// there is no room for it there.
bool sc_make_room_to_hatch(sc_entity *entity);

// Runs a whole tick: the base tick, the use of an item, changes of equipment, and the AI step.
void sc_living_tick(sc_level *level, sc_entity *entity);

// Runs fire, fluids, suffocation, air, dying, timers, effects and a mob's ambient sound. A player's
// `invulnerable_ticks` do not count down here: the game does that when the level ticks the player.
void sc_living_base_tick(sc_level *level, sc_entity *entity);

// Lets it jump and travel, and then applies blocks, freezing and pushing.
void sc_living_ai_step(sc_level *level, sc_entity *entity);

// Applies the attribute modifiers and the enchantments of equipment that has changed.
void sc_update_equipment(sc_level *level, sc_entity *entity);

// Runs the effects of its enchantments that depend on where it is.
void sc_run_equipment_location_effects(sc_entity *entity);

// Thaws it, slows it, or hurts it with the cold. This is a part of the AI step.
void sc_tick_freezing(sc_level *level, sc_entity *entity);

// Moves it for a tick through air or a fluid, by its velocity and its input.
void sc_living_travel(sc_level *level, sc_entity *entity);

// Moves it for a tick through water.
void sc_travel_in_water(sc_level *level, sc_entity *entity);

// Moves it for a tick as a flying mob does, with no gravity (the game's travelFlying).
void sc_travel_flying(sc_level *level, sc_entity *entity, float speed);

// Adds its input, turned by its yaw and scaled by `speed`, to its velocity (moveRelative).
void sc_accelerate(sc_entity *entity, float speed);

// Gives it the velocity of a jump from the ground.
void sc_jump(sc_level *level, sc_entity *entity);

// Pushes the entities that it overlaps, and takes the damage of cramming.
void sc_living_push_entities(sc_level *level, sc_entity *entity);

// Takes a hit: shields, invulnerable ticks, knockback, sounds, totems and death. For a player it
// also applies the game mode, the game rules and the difficulty.
bool sc_living_hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);

// Takes damage off its absorption and its health, less what armour, effects and enchantments stop.
void sc_living_take_damage(sc_level *level, sc_entity *entity, float damage,
                           sc_damage_source source);

// Wears down the armour in one slot by a quarter of the damage (the game's doHurtEquipment).
void sc_wear_armour(sc_level *level, sc_entity *entity, sc_equipment_slot slot, float damage,
                    sc_damage_source source);

// Wears down the stack in a slot. If it breaks, what it gave the entity ends at once.
void sc_wear_equipment(sc_level *level, sc_entity *entity, sc_equipment_slot slot, int32_t amount);

// Takes the damage of a fall, and passes the fall on to its passengers.
bool sc_living_fall(sc_level *level, sc_entity *entity, double distance, float multiplier,
                    sc_damage_source source);

// Dies: it drops its loot, and takes the dying pose.
void sc_living_die(sc_level *level, sc_entity *entity, sc_damage_source source);

// Drops its loot, its equipment and its experience, as far as the game rules allow.
void sc_drop_death_loot(sc_level *level, sc_entity *entity, sc_damage_source source);

// Leaves a wither rose if a wither has the credit for its death.
void sc_leave_wither_rose(sc_level *level, sc_entity *entity);

// Counts a tick of dying, and removes it after the last. A player is not removed, but its effects
// act as they do on a death.
void sc_living_tick_death(sc_level *level, sc_entity *entity);

// Lets effects such as oozing act on its death, and takes all of its effects away.
void sc_trigger_death_effects(sc_level *level, sc_entity *entity);

// Drops a stack that far above its feet (the game's spawnAtLocation). Returns NULL if it is empty.
sc_entity *sc_drop_from(sc_entity *entity, sc_stack stack, float height);

// Returns the experience that its death is worth, with the enchantments of `killer`, which may be
// NULL.
int32_t sc_experience_reward(sc_level *level, sc_entity *entity, sc_entity *killer);

// Returns `living->experience`, with a draw for each piece of a mob's equipment.
int32_t sc_mob_experience(sc_level *level, sc_entity *entity);

// Makes a mob's melee attack, and returns whether it hurt the target.
bool sc_mob_attack(sc_level *level, sc_entity *entity, sc_entity *target);

// Draws the pitch of its voice, which is higher for a baby. A player's is always 1.
float sc_voice_pitch(sc_entity *entity);

// Plays a sound with the volume and the pitch of its voice. NULL plays none, and draws nothing.
void sc_make_sound(sc_entity *entity, const char *sound);
