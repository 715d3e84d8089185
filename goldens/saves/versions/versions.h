// Deciding which version of the game a save is checked in, and which of its chunks are of another.
//
// The game upgrades a chunk only when it loads it, so one save can hold chunks of many versions.
#pragma once

#include "goldens/saves/save.h"

// What the first read of a chunk shows of its version.
typedef struct {
    int32_t data_version; // 0 if the chunk was not read, or has no terrain
    sc_status status;
    bool is_wanted;           // it is to be checked, and not only near one that is
    const char *upgrade_mark; // as in sc_chunk
} sc_chunk_origin;

// The version of a save, and what the check's options say.
typedef struct {
    const sc_game *game;     // of the chunks to check; NULL if simctl simulates none of theirs
    const sc_game *sought;   // `game`, or else the first that was looked for; never NULL
    const sc_game *of_flag;  // the one that --game names, or NULL
    const sc_game *of_packs; // the one that the packs are of, or NULL if they do not show it
    const char *pack;        // the path of the pack that shows it
    bool is_pack_named;      // its version.json says so, and not only its contents
} sc_save_versions;

// Settles the version. If some chunks are of the one that the packs or --game name, it is that.
// Otherwise it is that of level.dat, or failing that the one that most chunks have. `origins` is
// indexed like the source's entries.
sc_save_versions sc_settle_versions(const sc_save *save, const sc_chunk_origin *origins);

// Tells whether the chunks can be generated again: neither the packs nor --game are of another
// version than theirs.
bool sc_versions_agree(const sc_save_versions *versions);

// Adds the case `version` if the versions do not agree, or if some chunks are of another version.
void sc_report_versions(const sc_save *save, const sc_save_versions *versions,
                        const sc_chunk_origin *origins);

// Adds the likely cause to an error in reading packs that name no version.
void sc_explain_pack_error(const sc_save_versions *versions, sc_error *error);
