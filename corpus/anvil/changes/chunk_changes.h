// Making a run's changes to one chunk of a save.
#pragma once

#include "corpus/anvil/saved_chunk.h"

// What is known of one chunk.
typedef struct {
    sc_saved_chunk saved;
    // The chunk as simctl would have written it when it had just been loaded, or NULL if it was no
    // finished chunk of the save.
    sc_chunk *loaded;
    sc_chunk *run; // as the run left it, or NULL if the run never had it
} sc_chunk_forms;

// Returns the chunk that the run began with, or NULL.
static inline const sc_chunk *sc_chunk_before(const sc_chunk_forms *forms) {
    return forms->loaded ? forms->loaded : forms->saved.chunk;
}

// Returns the chunk that the world has now, or NULL.
static inline const sc_chunk *sc_chunk_after(const sc_chunk_forms *forms) {
    return forms->run ? forms->run : sc_chunk_before(forms);
}

// The chunk lit afresh among its neighbours, before and after the run: see light_changes.h. Both
// are NULL if no light can have changed, and the first is for a chunk that had none.
typedef struct {
    const sc_chunk *before, *after;
} sc_fresh_light;

// The roots of a chunk's two parts, each NULL if it stays as it is.
typedef struct {
    sc_nbt *terrain, *entities;
} sc_changed_parts;

// Returns the parts of the chunk that must be written. `entity_forms` is as in entity_forms.h.
sc_changed_parts sc_chunk_with_changes(sc_arena *arena, const sc_chunk_forms *forms,
                                       sc_fresh_light light, GHashTable *entity_forms,
                                       sc_error *error);
