// Placing a structure template in the world, through its processors:
// StructureTemplate.placeInWorld.
#pragma once

#include "worldgen/features/templates/template.h"
#include "worldgen/features/worldgen_level.h"

// A list of structure processors.
typedef struct sc_processor_list sc_processor_list;

enum { SC_PROCESSOR_LISTS = 3 };

// A template with the game's StructurePlaceSettings. The flags that skip, replace or move blocks
// stand for processors that the game adds in code.
typedef struct {
    const sc_structure_template *template;
    sc_pose pose;
    sc_block_box clip; // nothing is written outside it
    sc_random *random; // seeds the loot of containers
    sc_pos reference;  // what position tests measure their distances from

    const sc_processor_list *processors[SC_PROCESSOR_LISTS]; // run in turn; any may be NULL
    bool shares_random; // the palette, block_rot and block_age draw from `random`

    // These act before the processors.
    bool skips_structure_blocks;
    bool skips_air;
    bool replaces_jigsaws; // each jigsaw block becomes its final state

    // These act after them.
    bool skips_air_last;  // air and structure blocks are dropped
    bool follows_terrain; // each column is moved to the ground, as terrain_matching does

    bool keeps_shapes; // the game's knownShape: no block, in or around it, gets a shape update
    // Blocks at the clip's sides and beyond keep their shapes, as their neighbours are yet to come.
    bool keeps_shapes_at_clip_edge;
    bool ignores_water; // a block that is put into water is not waterlogged
    bool skips_entities;
} sc_template_placement;

// Places the template's blocks and entities. Returns false if the template is empty.
bool sc_place_template(sc_worldgen_level *level, const sc_template_placement *placement);

// Reads a field that is a processor list's id, or the list itself. The result lasts as long as
// `templates`.
const sc_processor_list *sc_doc_processors(sc_template_manager *templates, const sc_doc *doc,
                                           const cJSON *field);

// Makes a processor list that the game builds in code. The format gives its JSON, written with ' in
// place of ".
const sc_processor_list *sc_builtin_processors(sc_template_manager *templates, sc_error *error,
                                               const char *format, ...) G_GNUC_PRINTF(3, 4);
