// Structure templates (StructureTemplate): the packs' .nbt files of blocks and entities. Each is
// read when it is first used, on whichever thread uses it.
#pragma once

#include "sim/base/list.h"
#include "sim/base/random.h"
#include "sim/data/nbt.h"
#include "sim/data/packs.h"
#include "sim/world/rotation.h"
#include "worldgen/terrain/block_boxes.h"

// The template manager, which owns all the templates of the packs.
typedef struct sc_template_manager sc_template_manager;

// A handle to a template that may not have been read yet. There is one for each identifier.
typedef struct sc_template_handle sc_template_handle;

// One block of a template, at a position relative to the template's corner.
typedef struct {
    sc_pos pos;
    sc_state state;
    sc_state final_state; // for a jigsaw block, what replaces it
    const sc_nbt *nbt;    // its block entity's data, or NULL
} sc_template_block;

// A jigsaw block, with its orientation and data decoded.
typedef struct {
    sc_pos pos;
    sc_direction front, top;
    const char *name, *target, *pool; // interned: equal names are one pointer
    bool rolls; // its joint is rollable: its top need not match that of the block it joins
    int32_t placement_priority, selection_priority;
} sc_template_jigsaw;

// The template's blocks under one of its palettes, in the order of placing. Most templates have one
// palette; a shipwreck has one for each kind of wood.
typedef struct {
    SC_LIST(sc_template_block) blocks;
    SC_LIST(sc_template_jigsaw) jigsaws;
} sc_template_palette;

// A template that has been read. An empty one has no palettes.
typedef struct {
    sc_pos size;
    SC_LIST(sc_template_palette) palettes;
    const sc_nbt *entities; // the list as it is stored, or NULL
} sc_structure_template;

// Where a template stands: it is mirrored, rotated about the pivot, and then moved to the origin.
typedef struct {
    sc_pos origin;
    sc_transform turn;
    sc_pos pivot;
} sc_pose;

// Makes a manager for the packs, which must outlast it.
sc_template_manager *sc_templates_create(sc_packs *packs);

// Frees the manager with all its templates and processors. It may be NULL.
void sc_templates_free(sc_template_manager *templates);

// Returns the handle for an identifier, without reading the template. As in the game, a name that
// no pack has stands for an empty template.
sc_template_handle *sc_template_named(sc_template_manager *templates, const char *id);

// The handle's identifier, with its namespace.
const char *sc_template_id(const sc_template_handle *name);

// Returns the template, reading it at the first call. One that cannot be read is empty, and
// sc_templates_check reports it.
const sc_structure_template *sc_template_of(sc_template_handle *name);

// Returns false, and sets the error, if any template could not be read. Call it after generating.
bool sc_templates_check(sc_template_manager *templates, sc_error *error);

// Returns whether no pack has a template that a feature is about to place, and if so remembers it.
bool sc_note_if_missing(sc_template_handle *name);

// Returns the id of a template that has been remembered since the last call, or NULL. Of several it
// is the first in alphabetical order, so that it does not depend on the threads.
const char *sc_take_missing_template(sc_template_manager *templates);

// The sentence that reports it, as a format for its id.
#define SC_MISSING_TEMPLATE_NOTE                                                                   \
    "no pack has the template %s, so a feature that places it was left out"

// Sentences that name what old templates hold and no upgrade knows. The manager owns them.
typedef SC_LIST(const char *) sc_template_notes;

// Returns those that have come up since the last call, in alphabetical order.
sc_template_notes sc_take_template_notes(sc_template_manager *templates);

// Returns the identifier with its namespace. Equal identifiers give the same pointer.
const char *sc_templates_intern(sc_template_manager *templates, const char *id);

// The palette that the game picks for a template placed at `origin`, or NULL if it has none.
const sc_template_palette *sc_template_palette_at(const sc_structure_template *template,
                                                  sc_pos origin);

// A random source seeded by the position alone, and so the same in every world.
static inline sc_random sc_random_of_pos(sc_pos pos) {
    return sc_random_seeded(SC_RANDOM_LEGACY, sc_position_seed(pos.x, pos.y, pos.z));
}

// A random source seeded by the world's seed and the position.
static inline sc_random sc_random_of_world_pos(int64_t seed, sc_pos pos) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    sc_random_factory factory = sc_random_fork_factory(&random);
    return sc_random_at(&factory, pos.x, pos.y, pos.z);
}

// Transforms a position in the template to one in the world.
static inline sc_pos sc_pose_pos(const sc_pose *pose, sc_pos pos) {
    int32_t x = (pose->turn.mirror == SC_MIRROR_FRONT_BACK ? -pos.x : pos.x) - pose->pivot.x,
            z = (pose->turn.mirror == SC_MIRROR_LEFT_RIGHT ? -pos.z : pos.z) - pose->pivot.z;
    int quarters = pose->turn.quarter_turns;
    int32_t sign = quarters & 2 ? -1 : 1;
    return (sc_pos){pose->origin.x + pose->pivot.x + sign * (quarters & 1 ? -z : x),
                    pose->origin.y + pos.y,
                    pose->origin.z + pose->pivot.z + sign * (quarters & 1 ? x : z)};
}

// The box in the world that the template fills.
static inline sc_block_box sc_template_box(const sc_structure_template *template,
                                           const sc_pose *pose) {
    return sc_block_box_between(
        sc_pose_pos(pose, (sc_pos){0, 0, 0}),
        sc_pose_pos(pose, sc_pos_subtract(template->size, (sc_pos){1, 1, 1})));
}

// The names of rotations and mirrors as structure pieces save them: "NONE", "CLOCKWISE_90" and so
// on.
extern const char *const sc_rotation_names[4], *const sc_mirror_names[3];
