// Opening the generator that a save has for one dimension, on the save's own data packs. Sessions
// and the check of a save both do it here.
#pragma once

#include "corpus/anvil/files/save_packs.h"
#include "corpus/source.h"
#include "worldgen/ladder/generator.h"

// What the caller gives in place of the save's own.
typedef struct {
    bool overrides_seed, overrides_preset; // with those in the generator's options
    bool overrides_packs;                  // the save's own are left out
} sc_save_overrides;

// What opening found.
typedef struct {
    // If this holds a failure, the generator only stands in for the save's, and must make no
    // chunk. It still has the dimension's type and the packs, so the saved chunks can run.
    sc_error refusal;
    bool lacks_seed;      // neither the save nor the caller gives one
    bool has_bonus_chest; // the world was made with one
    bool is_listed; // the save or its packs define the dimension, or the caller chose a preset
    sc_pack_findings packs; // its notes also say where the caller has overridden the save
} sc_save_findings;

// Returns the generator of `options.dimension`, or NULL on failure. The preset serves where the
// save has no definition. `findings` starts as {0}, and must be cleared whatever the result.
sc_generator *sc_open_saved_generator(const sc_source *save, sc_generator_options options,
                                      sc_save_overrides overrides, sc_save_findings *findings,
                                      sc_error *error);

// Returns whether the chunks are only layers, which depend neither on the seed nor on the packs.
bool sc_is_only_layers(const sc_generator *generator);

// Adds the findings to the caveats of a provenance, unless it has them already.
void sc_add_save_caveats(const sc_save_findings *findings, cJSON *provenance);

// Frees what the findings hold.
static inline void sc_save_findings_clear(sc_save_findings *findings) {
    sc_arena_free(&findings->packs.arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_save_findings, sc_save_findings_clear)
