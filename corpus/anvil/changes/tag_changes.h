// Making a run's changes to a tag of a save, without disturbing what the run did not change.
#pragma once

#include "sim/data/nbt_edit.h"

// Three forms of one tag. Each is NULL where the tag is absent.
typedef struct {
    const sc_nbt *stored; // as the save has it
    const sc_nbt *loaded; // as simctl would have written it when it had just been loaded
    const sc_nbt *now;    // as simctl writes it after the run
    bool fills_gaps;      // the children that `stored` lacks count as changed
} sc_tag_forms;

// Returns a new tag that is as `now` where that differs from `loaded`, and as `stored` elsewhere.
// So what simctl drops, adds or spells otherwise on loading does not reach the save. Returns NULL
// if the tag is absent.
sc_nbt *sc_with_changes(sc_arena *arena, sc_tag_forms forms);

// Returns what tells an element of a list from the others, such as its UUID, its slot or its
// position. It is "" if there is nothing of the kind.
const char *sc_identity_of(sc_arena *arena, const sc_nbt *element);
