// One tick of a trial spawner, as the files of its rules share it. All that lasts is in the block
// entity's NBT, under the game's names.
#pragma once

#include "sim/level/kept_data.h"

// The values of `trial_spawner_state`.
typedef enum {
    SC_TRIAL_INACTIVE,
    SC_TRIAL_WAITING_FOR_PLAYERS,
    SC_TRIAL_ACTIVE,
    SC_TRIAL_WAITING_TO_EJECT,
    SC_TRIAL_EJECTING,
    SC_TRIAL_COOLDOWN,
} sc_trial_state;

// An ominous trial spawner drops an item this often.
enum { SC_ITEM_SPAWNER_TICKS = 160 };

// A trial spawner during its tick.
typedef struct {
    sc_level *level;
    sc_pos pos;
    sc_kept_data data;
    bool is_ominous;
    const sc_nbt *config; // the normal or the ominous one, or NULL for the defaults
    sc_arena scratch;
} sc_trial;

// Packs a position into 64 bits, as the game's BlockPos.asLong does.
static inline int64_t sc_packed_pos(sc_pos pos) {
    return (int64_t)(((uint64_t)pos.x & 0x3FFFFFF) << 38 | ((uint64_t)pos.z & 0x3FFFFFF) << 12 |
                     ((uint64_t)pos.y & 0xFFF));
}

// Sets `config` to the one that applies, which may be in the packs.
void sc_read_trial_config(sc_trial *self);

// Returns the distance in blocks within which it notices players.
int32_t sc_trial_player_range(const sc_trial *self);

// Returns the game time at which the next mob may come, if one has come or gone just now.
int64_t sc_trial_next_spawn_time(const sc_trial *self);

// Returns whether nothing that can be seen lies between the spawner and a point.
bool sc_trial_sees(const sc_trial *self, sc_vec point);

// Returns the entity whose UUID a tag is, or NULL.
sc_entity *sc_trial_entity(const sc_trial *self, const sc_nbt *uuid);

// Adds an entity to a set of UUIDs, which is kept in the order of Java's hash set. Returns whether
// it was new.
bool sc_trial_remember(sc_trial *self, const char *name, const sc_entity *entity);

// Returns whether it looks for players in this tick, as it does once a second.
bool sc_is_trial_scan_due(const sc_level *level, sc_pos pos);

// Adds the players nearby to its trial. One who has an omen makes it ominous.
void sc_detect_trial_players(sc_trial *self, sc_trial_state state);

// Throws a stack up out of the top of a trial spawner or a vault.
void sc_eject_reward(sc_level *level, sc_pos pos, sc_stack stack);

// Puts an ominous item spawner above one of its players or its mobs, if one is due.
void sc_spawn_ominous_item(sc_trial *self);

// Returns one of the numbers of its config or of the block itself, or the usual value of that.
double sc_trial_setting(const sc_trial *self, const char *name);

// Gives the numbers in a trial spawner's NBT the game's types, and removes those that are as usual.
void sc_tidy_trial_settings(sc_nbt *data);
