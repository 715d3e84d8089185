// The hooks through which one type of living entity, or a player, departs from what they all share.
//
// Any member may be left zero. A hook marked "replaces" runs in place of the function that its
// comment names, which is in sim/entity/living/living.h, and calls that function wherever the game
// calls its superclass. A hook that is given `usual` returns that to change nothing.
#pragma once

#include "sim/level/living/effects.h"

// The sounds that a living entity makes.
typedef enum {
    SC_SOUND_AMBIENT,
    SC_SOUND_HURT,
    SC_SOUND_DEATH,
    SC_SOUND_STEP, // played at a volume of 0.15. If there is none, the block's own sound plays
    SC_SOUND_SWIM,
    SC_SOUND_SPLASH,
    SC_SOUND_FAST_SPLASH,
    SC_SOUND_SMALL_FALL,
    SC_SOUND_BIG_FALL,
    SC_SOUND_ATTACK,
    SC_LIVING_SOUNDS,
} sc_living_sound;

// The behaviour of a type of living entity. The name in brackets is the game's method.
typedef struct sc_living_rules {
    size_t state_bytes; // of `living->own`

    const char *category; // of its sounds; else "hostile" for a monster, "player" or "neutral"
    // It is of the game's class Monster: it has the hostile sounds, and drops loot even as a baby.
    bool is_monster;
    bool is_hurt_by_water;       // (isSensitiveToWater)
    bool ignores_currents;       // (isPushedByFluid)
    bool ignores_falls;          // it never gathers a fall distance (checkFallDamage)
    bool has_even_drag;          // air slows it alike along each axis (omnidirectionalAirMover)
    bool stands_on_lava;         // (canStandOnFluid)
    bool never_freezes;          // (canFreeze)
    bool has_no_step_sounds;     // (getMovementEmission)
    bool has_no_step_events;     // likewise
    int32_t max_air_ticks;       // else SC_FULL_AIR_TICKS
    int32_t ambient_sound_ticks; // else 80 (getAmbientSoundInterval)
    int32_t fall_damage_saved;   // taken off the damage of each fall (calculateFallDamage)
    float water_slowdown;        // else 0.8 (getWaterSlowDown)

    // Sets the defaults of a new entity, after the shared ones.
    void (*start)(sc_entity *entity);
    // Reads the NBT fields that the shared ones may override, before those.
    void (*read_first)(const sc_codec *codec, sc_entity *entity);
    // Reads or writes its own NBT fields, after the shared ones. Its size is set afterwards.
    void (*fields)(sc_level *level, const sc_codec *codec, sc_entity *entity);
    // Returns its size before the attribute `scale`. `usual` is its type's, halved for a baby
    // (getDefaultDimensions).
    sc_dimensions (*dimensions)(const sc_entity *entity, sc_dimensions usual);
    // Returns where a passenger sits, from its own feet (getPassengerAttachmentPoint).
    sc_vec (*seat)(const sc_entity *entity, const sc_entity *passenger, sc_vec usual);

    // Replaces sc_living_tick (tick).
    void (*tick)(sc_level *level, sc_entity *entity);
    // Replaces sc_living_base_tick (baseTick).
    void (*base_tick)(sc_level *level, sc_entity *entity);
    // Runs between the base tick and the look at its equipment (updatingUsingItem).
    void (*update_item_use)(sc_level *level, sc_entity *entity);
    // Replaces sc_living_ai_step (aiStep).
    void (*ai_step)(sc_level *level, sc_entity *entity);
    // Sets `living->input` and `is_jumping`, in place of letting the input fade (applyInput).
    void (*apply_input)(sc_entity *entity);
    // Runs just before it jumps and travels, unless it is dying or has no AI (serverAiStep).
    void (*think)(sc_level *level, sc_entity *entity);
    // Replaces sc_living_travel (travel).
    void (*travel)(sc_level *level, sc_entity *entity);
    // Replaces sc_travel_in_water (travelInWater).
    void (*travel_in_water)(sc_level *level, sc_entity *entity);
    // Returns whether it is climbing (onClimbable).
    bool (*is_climbing)(const sc_entity *entity, bool usual);
    // Returns whether a move through the air is a beat of its wings (isFlapping).
    bool (*flaps)(sc_entity *entity);

    // Returns whether others can push it (isPushable).
    bool (*is_pushable)(const sc_entity *entity, bool usual);
    // Replaces sc_living_push_entities (pushEntities).
    void (*push_entities)(sc_level *level, sc_entity *entity);
    // Runs before it pushes another entity, and returns whether it does (doPush).
    bool (*pushes)(sc_level *level, sc_entity *entity, sc_entity *other);

    // Returns whether it is immune to a source that could hurt any other (isInvulnerableTo).
    bool (*is_immune)(sc_level *level, sc_entity *entity, sc_damage_source source);
    // Replaces sc_living_hurt (hurtServer).
    bool (*hurt)(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
    // Replaces sc_living_take_damage (actuallyHurt).
    void (*take_damage)(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
    // Wears its armour down. Without this hook, only a player's wears (hurtArmor).
    void (*wear_armour)(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
    // Returns the damage that is left after effects and enchantments (getDamageAfterMagicAbsorb).
    float (*resist)(sc_level *level, sc_entity *entity, sc_damage_source source, float usual);
    // Runs before it is knocked back, and returns whether it is (knockback).
    bool (*is_knocked_back)(sc_entity *entity, double strength, double x, double z);
    // Replaces sc_living_fall (causeFallDamage).
    bool (*cause_fall_damage)(sc_level *level, sc_entity *entity, double distance, float multiplier,
                              sc_damage_source source);
    // Returns whether it can have that effect (canBeAffected).
    bool (*can_be_affected)(const sc_entity *entity, sc_effect effect, bool usual);
    // Returns the stack in its hand that it is using, with the ticks since it began, or NULL.
    sc_stack *(*used_item)(sc_entity *entity, int32_t *ticks);
    // Stops the use of that stack, and puts it on a cooldown unless `ticks` is 0.
    void (*disable_item)(sc_entity *entity, sc_stack stack, int32_t ticks);

    // Replaces sc_mob_attack (doHurtTarget).
    bool (*attack)(sc_level *level, sc_entity *entity, sc_entity *target);
    // Runs when it has killed, and returns whether the victim drops anything (killedEntity).
    bool (*killed)(sc_level *level, sc_entity *entity, sc_entity *victim, sc_damage_source source);
    // Replaces sc_living_die (die).
    void (*die)(sc_level *level, sc_entity *entity, sc_damage_source source);
    // Replaces sc_living_tick_death (tickDeath).
    void (*tick_death)(sc_level *level, sc_entity *entity);
    // Runs just before it is removed at the end of its dying (remove).
    void (*before_removal)(sc_level *level, sc_entity *entity);
    // Drops more, after its loot table and its equipment (dropCustomDeathLoot).
    void (*drop_custom_loot)(sc_level *level, sc_entity *entity, sc_damage_source source);
    // Drops what it carries, even where it drops no loot (dropEquipment).
    void (*drop_inventory)(sc_level *level, sc_entity *entity);
    // Replaces sc_mob_experience (getBaseExperienceReward).
    int32_t (*experience)(sc_level *level, sc_entity *entity);
    // Returns whether it drops experience when a player kills it (shouldDropExperience).
    bool (*drops_experience)(const sc_entity *entity, bool usual);

    // Returns whether it has that equipment slot (canUseSlot).
    bool (*can_use_slot)(const sc_entity *entity, sc_equipment_slot slot);
    // Returns the sound of putting on what is now in that slot (getEquipSound).
    const char *(*equip_sound)(const sc_entity *entity, sc_equipment_slot slot, const char *usual);

    // Returns the short name of a sound, or NULL for none. `source` is NULL but for SC_SOUND_HURT.
    const char *(*sound)(sc_entity *entity, sc_living_sound sound, const sc_damage_source *source,
                         const char *usual);
    // These return the volume and the pitch of its voice. They replace 1 and sc_voice_pitch.
    float (*volume)(const sc_entity *entity);
    float (*pitch)(sc_entity *entity);
    // Plays a step, in place of SC_SOUND_STEP and the block's sound (playStepSound).
    void (*play_step)(sc_entity *entity, sc_pos pos, sc_state state);

    // These are the hooks of the same names in sc_entity_rules.
    bool (*interact)(sc_level *level, sc_entity *entity, const sc_click *click);
    void (*player_touch)(sc_level *level, sc_entity *entity, sc_entity *player);
    bool (*thunder_hit)(sc_level *level, sc_entity *entity, sc_entity *bolt);
    bool (*shear)(sc_level *level, sc_entity *entity, sc_stack shears);
    void (*pushed_by)(sc_level *level, sc_entity *entity, sc_entity *other);
} sc_living_rules;
