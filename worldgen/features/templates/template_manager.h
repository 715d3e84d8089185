// The inside of the template manager, which the files of this folder share.
#pragma once

#include "worldgen/features/templates/template.h"

// The game's StructureTemplateManager. It also holds the processor lists.
struct sc_template_manager {
    sc_packs *packs;
    GMutex lock;           // guards the members here, and reading from the packs
    GHashTable *names;     // from an identifier to its sc_template_handle
    GHashTable *lists;     // from a JSON node to its sc_processor_list; filled only while loading
    GHashTable *own_lists; // likewise, from the text of a list that a structure type spells out
    sc_arena arena;        // holds the templates, with their lists, and the processors
    sc_error error;
    const char *failed;  // the template that `error` is about
    const char *missing; // see sc_note_if_missing
    sc_template_notes notes;
};

// Like sc_templates_intern, for a caller that holds the lock.
const char *sc_templates_intern_locked(sc_template_manager *templates, const char *id);

// Reads a template from the bytes of a .nbt file, and upgrades it if it is old. The caller holds
// the lock.
bool sc_template_parse(sc_template_manager *templates, const char *id, const GString *file,
                       sc_structure_template *into, sc_error *error);
