// Upgrading data that an older version of the game saved, as the game's data fixers do on loading.
//
// Builds, the templates of packs, saves and level.dat all come through here. Each step is keyed on
// the DataVersion that brought its change, and runs on data that is older than that.
#pragma once

#include "sim/base/list.h"
#include "sim/base/position.h"
#include "sim/data/game/game.h"
#include "sim/data/nbt_edit.h"

// The DataVersion of the first snapshot of 1.13 that named its block states. No step is older.
enum { SC_OLDEST_UPGRADED_VERSION = 1451 };

// What a tag is, which decides the steps that apply to it and to the tags inside it.
typedef enum {
    SC_DATA_BLOCK_NAME, // these four are strings
    SC_DATA_ITEM_NAME,
    SC_DATA_BIOME_NAME,
    SC_DATA_ATTRIBUTE_NAME,
    SC_DATA_BLOCK_STATE, // a compound, or a string such as "name[key=value]"
    SC_DATA_TEXT,        // a text component
    SC_DATA_ITEM_STACK,
    SC_DATA_COMPONENTS,   // of an item stack or a block entity, from 1.20.5 on
    SC_DATA_SPAWNER,      // the keys that a spawner and its minecart share
    SC_DATA_BLOCK_ENTITY, // it must have its "id"
    SC_DATA_ENTITY,
    SC_DATA_PLAYER,       // the root of a player's file
    SC_DATA_TEMPLATE,     // the root of a structure file
    SC_DATA_CHUNK,        // the root of a chunk in a region folder
    SC_DATA_ENTITY_CHUNK, // likewise in an entities folder
    SC_DATA_POI_CHUNK,    // likewise in a poi folder
    SC_DATA_LEVEL,        // the compound "Data" of level.dat
    SC_DATA_SAVED_DATA,   // the root of a file in a data folder, with its id added as "id"
    SC_DATA_KINDS
} sc_data_kind;

// Something that no step knew how to carry over, and where it is.
typedef struct {
    sc_pos pos;
    const char *what;
} sc_unknown_place;

// The upgrade of one file, or of one chunk. Set the first three fields, and leave the rest zero.
typedef struct {
    sc_arena *arena; // holds the new tags, and `unknown`
    int32_t from;    // the DataVersion that the data was saved with
    const sc_game *game;
    // What no step knew how to carry over, each once, as a noun phrase to which a report adds "is
    // not supported". Such data is kept as it was.
    SC_LIST(const char *) unknown;
    // Only for a chunk. The caller sets the two flags, which are about its dimension. What is
    // unknown of an entity or a block entity goes in `unknown_places`, and not in `unknown`.
    struct {
        bool is_in_overworld, is_flat;
        SC_LIST(sc_unknown_place) unknown_places;
    } chunk;
    struct sc_upgrade_plan *plan; // the tables in order, made in the arena on first use
} sc_upgrade;

// Brings a tag, and all that it holds, to the form that the upgrade's game saves. It changes the
// tag in place, even its type, and returns it. A tag that is NULL, or is not older than that game,
// comes back as it is.
sc_nbt *sc_upgrade_tag(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag);

// Adds to `unknown`.
void sc_upgrade_note_unknown(sc_upgrade *upgrade, const char *format, ...) G_GNUC_PRINTF(2, 3);
