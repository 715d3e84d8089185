// Changing the NBT that an entity or a block entity keeps in `rest`.
//
// State that is read seldom, such as a sheep's colour or a vault's list of players, stays there as
// the game saves it. It is then saved, compared and put in snapshots with no further code.
#pragma once

#include "sim/level/block_entities.h"
#include "sim/level/entities.h"

// A compound that may be changed, and the arena that it is in. Names are not copied.
typedef struct {
    sc_arena *arena;
    sc_nbt *tag;
} sc_kept_data;

// Returns an entity's `rest`, which it makes first if there is none.
sc_kept_data sc_entity_data(sc_entity *entity);

// Does the same for a block entity. Call sc_block_data_changed after changing it.
sc_kept_data sc_block_data(sc_block_entity *entity);

// Gives the block entity a new revision, and frees what its `rest` no longer holds. Every pointer
// into its arena is stale afterwards.
void sc_block_data_changed(sc_level *level, sc_block_entity *entity);

// Returns a compound within another, which it makes first if there is none.
sc_kept_data sc_kept_child(sc_kept_data data, const char *name);

// These set one field. `short_name` is saved with `minecraft:` before it.
void sc_keep_integer(sc_kept_data data, const char *name, sc_nbt_type type, int64_t value);
void sc_keep_text(sc_kept_data data, const char *name, const char *text);
void sc_keep_id(sc_kept_data data, const char *name, const char *short_name);
void sc_keep_pos(sc_kept_data data, const char *name, sc_pos pos);
void sc_keep_uuid_of(sc_kept_data data, const char *name, const sc_entity *entity);

// Sets a field to a copy of `value`, or removes it if that is NULL.
void sc_keep_copy(sc_kept_data data, const char *name, const sc_nbt *value);

// Sets a whole number that the game leaves out while it is 0.
void sc_keep_unless_zero(sc_kept_data data, const char *name, sc_nbt_type type, int64_t value);

// Returns a child that is a number of any type, or `absent` if there is none.
double sc_kept_number(const sc_nbt *compound, const char *name, double absent);

// Reads a block position of three numbers. Returns false if there is none inside the world.
bool sc_kept_pos(const sc_nbt *compound, const char *name, sc_pos *pos);

// Returns the number of elements in a child that is a list, or 0.
int32_t sc_kept_count(const sc_nbt *compound, const char *name);

// Returns whether a list of UUIDs, which may be NULL, has that entity's.
bool sc_lists_entity(const sc_nbt *list, const sc_entity *entity);

// Appends an entity's UUID to a list, unless it is there. Returns whether it was added.
bool sc_keep_entity(sc_kept_data data, const char *name, const sc_entity *entity);

// Takes an element out of a list. The game leaves out an empty list, so this does too.
void sc_drop_kept_element(sc_kept_data data, const char *name, const sc_nbt *element);
