// Writing a template into the world, through its processors.
#pragma once

#include "worldgen/features/templates/template.h"
#include "worldgen/features/worldgen_level.h"

typedef struct sc_processors sc_processors;

enum { SC_PROCESSOR_LISTS = 3 };

typedef struct {
    const sc_template *template;
    sc_pose pose;
    sc_block_box clip; // nothing is written outside it
    sc_random *random; // seeds the loot
    sc_pos reference;  // what rules measure distances from

    const sc_processors *processors[SC_PROCESSOR_LISTS]; // run in turn; any may be NULL
    bool shares_random; // palette and rot draw from `random`, rather than by position

    bool skips_structure_blocks; // before the processors
    bool skips_air;              // likewise
    bool replaces_jigsaws;       // with their final states, likewise
    bool skips_air_last;         // after the processors
    bool follows_terrain;        // each column is moved to the ground, after the processors
    bool keeps_shapes;           // neither its blocks nor those around are reshaped
    bool keeps_rim;     // nor those at the sides of the clip, whose neighbours are yet to come
    bool ignores_water; // a block put into water is not waterlogged
    bool skips_entities;
} sc_template_placement;

// False if the template is empty.
bool sc_place_template(sc_worldgen_level *level, const sc_template_placement *placement);

// A processor list's id, or the list itself. It lasts as long as `templates`.
const sc_processors *sc_doc_processors(sc_templates *templates, const sc_doc *doc,
                                       const cJSON *field);

// A list that the game builds in code, as JSON with ' for ".
const sc_processors *sc_own_processors(sc_templates *templates, sc_error *error, const char *format,
                                       ...) G_GNUC_PRINTF(3, 4);

// Its texts are those of `json`.
sc_nbt *sc_nbt_of_json(sc_arena *arena, const cJSON *json);
