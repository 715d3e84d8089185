// The flattening: bringing data from before 1.13, when a block or an item was a number and a data
// value, to the form of 1.13.2. The steps of sim/data/upgrades take it on from there.
//
// Unverified: no capture has one build from both before and after the game's own conversion.
#pragma once

#include "corpus/builds/build.h"
#include "sim/data/document.h"
#include "sim/data/upgrades/edits.h"

// The DataVersion of 1.13.2.
enum { SC_FLATTENED_VERSION = 1631 };

// What the flattening of one build needs.
typedef struct {
    sc_upgrade *upgrade; // holds the new tags, and what is unknown
    const cJSON *table;
} sc_legacy;

// Parses the compiled-in table. The caller frees it.
cJSON *sc_legacy_table(void);

// These find a row of "blocks", "items" or "enchantments" in the table, or return NULL. The row's
// key is its name in 1.12. The first takes a name or a number, and may be given NULL.
const cJSON *sc_legacy_row(const sc_legacy *legacy, const char *section, const sc_nbt *id);
const cJSON *sc_legacy_row_named(const sc_legacy *legacy, const char *section, const char *name);

// Returns what a row becomes with a data value, without the namespace. As in the game, a value that
// means nothing gives the row's first form.
const char *sc_legacy_form(const cJSON *row, int64_t value);

// Returns the name that a block's number had. One that the game did not use is given a name in the
// namespace "numbered", so that it is treated as any other block of a mod is.
const char *sc_legacy_block_name(const sc_legacy *legacy, int64_t number);

// Returns a state that stands for a block's name and its data value, and says whether one does.
sc_nbt *sc_numbered_state(const sc_legacy *legacy, const char *name, int64_t value);
bool sc_is_numbered_state(const sc_nbt *state);

// Returns whether a version before 1.13 could have saved the state.
bool sc_could_be_legacy_state(const sc_legacy *legacy, const sc_nbt *state);

// Returns whether a state has a name or a property that the flattening did away with.
bool sc_has_legacy_spelling(const sc_nbt *state);

// Returns a state's form in 1.13, or the same tag if the table lacks its block.
sc_nbt *sc_flatten_state(const sc_legacy *legacy, sc_nbt *state);

// Takes a block's name or number and its data value out of a compound, and puts its state there
// under `state_key`. It does nothing if the compound has no such block.
void sc_flatten_block_fields(const sc_legacy *legacy, sc_nbt *holder, const char *id_key,
                             const char *value_key, const char *state_key);

// These flatten a tag in place, with all that it holds. A block entity must have today's id.
void sc_flatten_stack(const sc_legacy *legacy, sc_nbt *stack);
void sc_flatten_block_entity(const sc_legacy *legacy, sc_nbt *data);
void sc_flatten_entity(const sc_legacy *legacy, sc_nbt *data);

// Flattens what is under each of some keys, which are between spaces: a stack, or a list of them.
void sc_flatten_stacks_in(const sc_legacy *legacy, sc_nbt *holder, const char *keys);

// Flattens the entities of a spawner, which may be a block or a minecart.
void sc_flatten_spawner(const sc_legacy *legacy, sc_nbt *spawner);

// Turns a child that is plain text into a text component in JSON. It takes out one that is empty.
void sc_flatten_name(const sc_legacy *legacy, sc_nbt *holder, const char *key);

// Does the same for a line of a sign or a page of a book, which is JSON already from 1.8 on.
void sc_flatten_line(const sc_legacy *legacy, sc_nbt *line);

// Gives a block the part of its state that was in its block entity. The block is left without data
// if it no longer has any.
void sc_take_state_from_block_entity(const sc_legacy *legacy, sc_build_block *block, sc_nbt *data);

// Gives a flattened build's blocks what follows from other blocks, and its ticks their names.
void sc_complete_legacy_blocks(sc_build *build);
