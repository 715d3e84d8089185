// What is particular to each type of mob, apart from its AI.
//
// A type has a row of facts in mob_facts.c, and shares a table of hooks with the rest of its
// family. State that a tick reads is in sc_mob. The rest, such as a variant, stays in the entity's
// NBT: see sim/level/kept_data.h.
#pragma once

#include "sim/entity/base_tick.h"
#include "sim/entity/living/living.h"
#include "sim/level/clicks.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/game_events.h"
#include "sim/level/kept_data.h"
#include "sim/level/living/attributes.h"
#include "sim/level/living/equipment.h"
#include "sim/level/mob_spawning.h"

// Which of the game's classes a type belongs to, and the like.
typedef enum {
    SC_MOB_AGES = 1 << 0,           // AgeableMob
    SC_MOB_LOVES = 1 << 1,          // Animal
    SC_MOB_NEVER_YOUNG = 1 << 2,    // it has an age, and yet is never a baby
    SC_MOB_STAYS_YOUNG = 1 << 3,    // it may be a baby, which never grows up
    SC_MOB_TAKES_LEAD = 1 << 4,     // a lead can be put on it
    SC_MOB_IS_QUIET = 1 << 5,       // it has no ambient sound
    SC_MOB_HAS_STEP_SOUND = 1 << 6, // one of its own
    SC_MOB_IS_PET = 1 << 7,         // TamableAnimal
} sc_mob_trait;

// What the game keeps in code about one type.
typedef struct {
    const struct sc_mob_rules *rules;
    unsigned traits;      // a set of sc_mob_trait
    int32_t experience;   // for an animal, 0 stands for a draw of 1 to 3
    int32_t sensors;      // of its brain, each of which makes a draw when it is made
    const char *food;     // a tag of items, or NULL
    const char *voice;    // what its sounds are named after, if not its type
    float volume;         // else 1
    const char *defaults; // SNBT of the fields that the game saves even if nothing has set them
} sc_mob_facts;

// The facts by entity type. Only mobs have rules.
extern const sc_mob_facts sc_mob_types[SC_ENTITY_COUNT];

// A count of ticks in water or in snow, and then of the conversion that they start.
typedef struct {
    int32_t exposed_ticks, ticks_left;
    bool has_begun;
} sc_conversion_timer;

// The `living->own` of every mob.
typedef struct {
    int32_t forced_age;                    // by how much feeding has hastened its growth
    int32_t feeding_ticks, age_lock_ticks; // for which it shows particles, which take draws
    bool is_age_locked, is_leashed, burns_in_daylight;
    int32_t love_ticks;
    sc_entity_ref love_cause, lead_holder;
    double lead_spin; // in degrees a tick

    // Each family uses those of the following that it needs.
    sc_conversion_timer conversion;
    int32_t size;  // of a cube, a phantom or a pufferfish
    int32_t timer; // such as a chicken's time to its next egg
    int32_t limit; // such as a creeper's fuse
    bool flag;     // such as a creeper's being lit
    float phase, speed, old_phase;
    float heading; // where a cube would jump, in degrees
} sc_mob;

// One mob's spawn-time rolls.
typedef struct {
    sc_level *level;
    sc_entity *mob;
    sc_spawn_reason reason;
    sc_spawn_group *group;
    sc_random *random; // the level's
    float special;     // the special multiplier of the local difficulty
} sc_mob_spawn;

// The hooks of a family of mobs. Those of `living` that SC_MOB_HOOKS sets do what all mobs share,
// and call the others here, which may be NULL.
typedef struct sc_mob_rules {
    sc_living_rules living;
    void (*start)(sc_entity *mob);
    void (*fields)(const sc_codec *codec, sc_entity *mob);
    // Replaces sc_finalize_mob, and calls it where the game calls its superclass.
    void (*finalize)(sc_mob_spawn *spawn);
    void (*before_tick)(sc_level *level, sc_entity *mob);
    void (*after_tick)(sc_level *level, sc_entity *mob);
    void (*before_step)(sc_level *level, sc_entity *mob);
    void (*after_step)(sc_level *level, sc_entity *mob);
    // Runs when it has become a baby or an adult (ageBoundaryReached).
    void (*on_age_change)(sc_entity *mob);
    // Gives a newborn what it has from its parents, who may be one mob (getBreedOffspring).
    void (*inherit)(sc_entity *baby, sc_entity *parent, sc_entity *partner);
    // Replaces sc_feed_mob, after name tags, spawn eggs and leads have had their turn
    // (mobInteract).
    bool (*interact)(sc_level *level, sc_entity *mob, const sc_click *click);
    // Returns the factor on its type's size.
    float (*scale)(const sc_entity *mob);
    // Returns one of its sounds. `usual` follows from its facts.
    const char *(*sound)(sc_entity *mob, sc_living_sound sound, const char *usual);
} sc_mob_rules;

// The shared hooks. See sc_living_rules.
void sc_mob_start(sc_entity *mob);
void sc_mob_fields(sc_level *level, const sc_codec *codec, sc_entity *mob);
void sc_mob_tick(sc_level *level, sc_entity *mob);
void sc_mob_ai_step(sc_level *level, sc_entity *mob);
bool sc_mob_interact(sc_level *level, sc_entity *mob, const sc_click *click);
sc_dimensions sc_mob_dimensions(const sc_entity *mob, sc_dimensions usual);
int32_t sc_mob_type_experience(sc_level *level, sc_entity *mob);
float sc_mob_volume(const sc_entity *mob);
const char *sc_mob_sound(sc_entity *mob, sc_living_sound sound, const sc_damage_source *source,
                         const char *usual);

// These begin the hooks of any family, of one of the game's Monsters, and of animals.
#define SC_MOB_HOOKS                                                                               \
    .living.state_bytes = sizeof(sc_mob), .living.start = sc_mob_start,                            \
    .living.fields = sc_mob_fields, .living.tick = sc_mob_tick, .living.ai_step = sc_mob_ai_step,  \
    .living.interact = sc_mob_interact, .living.dimensions = sc_mob_dimensions,                    \
    .living.experience = sc_mob_type_experience, .living.volume = sc_mob_volume,                   \
    .living.sound = sc_mob_sound
#define SC_MONSTER_HOOKS SC_MOB_HOOKS, .living.is_monster = true
#define SC_ANIMAL_HOOKS SC_MOB_HOOKS, .living.ambient_sound_ticks = 120

// Returns a mob's own state.
static inline sc_mob *sc_as_mob(const sc_entity *mob) {
    return mob->living->own;
}

// Returns the hooks of its family.
static inline const sc_mob_rules *sc_mob_hooks(const sc_entity *mob) {
    return sc_mob_types[mob->type].rules;
}

// Returns whether its type has any of those traits.
static inline bool sc_mob_has(const sc_entity *mob, unsigned traits) {
    return (sc_mob_types[mob->type].traits & traits) != 0;
}

// Returns a boolean that it keeps in its NBT, which is false if it is absent.
static inline bool sc_mob_flag(const sc_entity *mob, const char *name) {
    return sc_nbt_integer(mob->rest, name, 0) != 0;
}

// Sets one.
static inline void sc_set_mob_flag(sc_entity *mob, const char *name, bool value) {
    sc_keep_integer(sc_entity_data(mob), name, SC_NBT_BYTE, value);
}

// Returns one of its brain's memories, which it makes first. Without AI, a memory is only kept.
sc_kept_data sc_mob_memory(sc_entity *mob, const char *id);

// Sets a memory to a random number of ticks.
void sc_roll_cooldown(sc_entity *mob, const char *id, sc_random *random, int32_t least,
                      int32_t most);

// Returns whether the clicker holds an item of that tag.
static inline bool sc_holds_tagged(sc_level *level, const sc_click *click, const char *tag) {
    return sc_item_has_tag(level->server->packs, sc_held_stack(click)->item, tag, &level->error);
}

// Returns the name "entity.VOICE.WHAT", which lasts for ever.
const char *sc_sound_named(const char *voice, const char *what);

// Returns the same in a mob's own voice.
const char *sc_voice_sound(const sc_entity *mob, const char *what);

// Plays its ambient sound, if it has one.
void sc_play_ambient_sound(sc_entity *mob);

// Plays a sound from the mob in another category than its own, for all but `except`.
void sc_mob_sound_as(const sc_entity *mob, const char *category, const sc_entity *except,
                     const char *sound, float pitch);

// Returns how bright it is at its eyes, from 0 to 1 (getLightLevelDependentMagicValue).
float sc_brightness_around(sc_level *level, const sc_entity *mob);
