// What a pack says about itself in pack.mcmeta, or a jar in version.json.
#pragma once

#include "sim/data/archive.h"
#include "sim/data/game/game.h"

// The parts of a pack's description that affect how it is loaded.
typedef struct {
    GPtrArray *overlays; // folder names that apply to this game version; the last wins
    GPtrArray *filters;  // GRegex pairs, namespace then path, for files hidden in earlier packs
    GPtrArray *features; // the feature flags that it needs, with their namespaces
    char *warning;       // set if the pack is for another version; the game loads it anyway
} sc_pack_meta;

// Returns the version that a jar's version.json names, or NULL if it has none. It fails for a
// version that simctl does not simulate.
const sc_game *sc_jar_game(const sc_archive *archive, sc_error *error);

// Reads pack.mcmeta, if the pack has one, as that version of the game would. Clear `meta`
// afterwards, whatever the result.
bool sc_pack_meta_read(sc_pack_meta *meta, const sc_archive *archive, const sc_game *game,
                       sc_error *error);

// Frees what sc_pack_meta_read made.
void sc_pack_meta_clear(sc_pack_meta *meta);

// Returns whether the pack's filter hides a file of the packs under it. `path` has the form
// data/NAMESPACE/PATH.
bool sc_pack_meta_hides(const sc_pack_meta *meta, const char *path);
