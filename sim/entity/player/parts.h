// What the files of this folder share, and nothing outside it needs.
#pragma once

#include "sim/entity/living/living.h"
#include "sim/entity/player/player.h"
#include "sim/item/components.h"
#include "sim/level/clip.h"
#include "sim/level/cooldowns.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/game_events.h"
#include "sim/level/interaction_range.h"
#include "sim/level/living/equipment.h"
#include "sim/level/living/food.h"
#include "sim/level/reads.h"
#include "sim/loot/enchantments/enchantments.h"

// Returns a component of a stack, or NULL.
static inline const sc_nbt *sc_component_in(const sc_entity *entity, sc_stack stack,
                                            const char *name) {
    return stack.count ? sc_component(&entity->level->server->components, stack, name) : NULL;
}

// Returns a number in a component, which may be NULL, or else `absent`.
static inline float sc_float_in(const sc_nbt *component, const char *field, float absent) {
    const sc_nbt *tag = sc_nbt_child(component, field);
    return sc_nbt_is_number(tag) ? (float)sc_clamp(sc_nbt_number(tag), -FLT_MAX, FLT_MAX) : absent;
}

// Returns whether it is alive and no spectator.
static inline bool sc_can_act(const sc_entity *entity) {
    return sc_is_alive(entity) && !sc_is_player_in(entity, SC_SPECTATOR);
}

// Returns the slot of a hand.
static inline sc_equipment_slot sc_hand_slot(bool is_offhand) {
    return is_offhand ? SC_OFFHAND : SC_MAINHAND;
}

// Plays a sound of that category for every player, from where this one is.
static inline void sc_player_sound(const sc_entity *entity, const char *sound, const char *category,
                                   float volume, float pitch) {
    sc_send_broadcast(entity->level, (sc_broadcast){.pos = entity->pos,
                                                    .sound = sound,
                                                    .category = category,
                                                    .volume = volume,
                                                    .pitch = pitch});
}

// The hooks that make a player what it is as a living entity.
extern const sc_living_rules sc_player_living_rules;

// Gives a player that is new, or has just respawned, its health, its food and the like.
void sc_start_player_life(sc_entity *entity);

// The `fields` hook of a player.
void sc_player_fields(sc_level *level, const sc_codec *codec, sc_entity *entity);

// The `tick` hook of a player, for the part of its tick that the level runs.
void sc_tick_player_in_level(sc_level *level, sc_entity *entity);

// These are hooks in sc_player_living_rules.
void sc_player_base_tick(sc_level *level, sc_entity *entity);
void sc_player_ai_step(sc_level *level, sc_entity *entity);
void sc_player_apply_input(sc_entity *entity);
void sc_player_travel(sc_level *level, sc_entity *entity);
void sc_player_die(sc_level *level, sc_entity *entity, sc_damage_source source);
void sc_player_tick_death(sc_level *level, sc_entity *entity);
void sc_player_drop_inventory(sc_level *level, sc_entity *entity);
int32_t sc_player_experience(sc_level *level, sc_entity *entity);
void sc_update_item_use(sc_level *level, sc_entity *entity);

// Returns the block or the fluid that it is looking at, whatever entities are in the way.
sc_sight sc_aim_at_block(sc_entity *entity, bool is_offhand, sc_clipped_fluids fluids);

// Turns a sight to the first entity on that way from its eyes, if there is one.
void sc_aim_at_entities(sc_entity *entity, sc_vec way, sc_sight *sight);

// Gives it the longer reach of creative mode, or takes that away.
void sc_update_reach(sc_entity *entity);

// Puts it in the pose that it wants, or in a lower one if there is no room for that.
void sc_update_pose(sc_level *level, sc_entity *entity);

// Gives it a pose, and the size that goes with that.
void sc_set_pose(sc_entity *entity, sc_entity_pose pose);

// Returns the pose that the mover is in.
sc_entity_pose sc_pose_of_mover(const sc_mover *mover);

// Returns the slot of the wings with which it could glide, or else the main hand.
sc_equipment_slot sc_wings_of(const sc_entity *entity);

// Ends a glide that cannot go on, and wears the wings down.
void sc_tick_gliding(sc_level *level, sc_entity *entity);

// Hurts a player who has glided into a wall and so slowed from that horizontal speed.
void sc_crash(sc_level *level, sc_entity *entity, double old_speed);

// Heals and feeds it on peaceful difficulty.
void sc_tick_peaceful_healing(sc_level *level, sc_entity *entity);

// Turns exhaustion into hunger, and lets it heal or starve.
void sc_tick_food(sc_level *level, sc_entity *entity);

// These add the exhaustion of a move and of a jump.
void sc_exhaust_by_moving(sc_entity *entity, sc_vec by);
void sc_exhaust_by_jumping(sc_entity *entity);

// Goes on with digging as its client does, if the key is held.
void sc_step_digging(sc_entity *entity);

// Breaks a block whose digging was claimed too early, once enough time has passed.
void sc_tick_digging(sc_entity *entity);

// Stops the use of an item, with no effect.
void sc_stop_using(sc_entity *entity);

// Returns for how many ticks it has used its item.
int32_t sc_ticks_of_use(const sc_entity *entity);
