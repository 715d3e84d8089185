// The packs' structure templates. Each is read when it is first used, on whichever thread.
#pragma once

#include "sim/base/list.h"
#include "sim/base/random.h"
#include "sim/data/nbt.h"
#include "sim/data/packs.h"
#include "sim/world/rotation.h"
#include "worldgen/terrain/block_boxes.h"

typedef struct sc_templates sc_templates;
typedef struct sc_template_name sc_template_name;

typedef struct {
    sc_pos pos;
    sc_state state;
    sc_state final_state; // of a jigsaw
    const sc_nbt *nbt;
} sc_template_block;

typedef struct {
    sc_pos pos;
    sc_direction front, top;
    const char *name, *target, *pool; // interned: equal names are one pointer
    bool rolls;                       // its top need not match the other's
    int32_t placement_priority, selection_priority;
} sc_template_jigsaw;

// One choice of states. Its blocks are in the order of placing.
typedef struct {
    SC_LIST(sc_template_block) blocks;
    SC_LIST(sc_template_jigsaw) jigsaws;
} sc_template_palette;

typedef struct {
    sc_pos size;
    SC_LIST(sc_template_palette) palettes;
    const sc_nbt *entities;
} sc_template;

// Where a template stands: mirrored, rotated about the pivot, then moved to the origin.
typedef struct {
    sc_pos origin;
    sc_turn turn;
    sc_pos pivot;
} sc_pose;

sc_templates *sc_templates_create(sc_packs *packs);
void sc_templates_free(sc_templates *templates);

// Costs no reading. As in the game, a name that no pack has stands for an empty template.
sc_template_name *sc_template_named(sc_templates *templates, const char *id);

const char *sc_template_id(const sc_template_name *name);

// A template that cannot be read is empty, and sc_templates_check tells of it.
const sc_template *sc_template_of(sc_template_name *name);

// False if a template could not be read. Ask after generating.
bool sc_templates_check(sc_templates *templates, sc_error *error);

// The identifier with its namespace, as one pointer for all that are equal.
const char *sc_templates_intern(sc_templates *templates, const char *id);

// NULL if it has none.
const sc_template_palette *sc_template_palette_at(const sc_template *template, sc_pos origin);

// The random source of a block, which is the same in every world.
static inline sc_random sc_random_of_pos(sc_pos pos) {
    return sc_random_seeded(SC_RANDOM_LEGACY, sc_position_seed(pos.x, pos.y, pos.z));
}

static inline sc_random sc_random_of_world_pos(int64_t seed, sc_pos pos) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    sc_random_factory factory = sc_random_fork_factory(&random);
    return sc_random_at(&factory, pos.x, pos.y, pos.z);
}

static inline sc_pos sc_pose_pos(const sc_pose *pose, sc_pos pos) {
    int32_t x = (pose->turn.mirror == SC_MIRROR_FRONT_BACK ? -pos.x : pos.x) - pose->pivot.x,
            z = (pose->turn.mirror == SC_MIRROR_LEFT_RIGHT ? -pos.z : pos.z) - pose->pivot.z;
    int quarters = pose->turn.quarters;
    int32_t sign = quarters & 2 ? -1 : 1;
    return (sc_pos){pose->origin.x + pose->pivot.x + sign * (quarters & 1 ? -z : x),
                    pose->origin.y + pos.y,
                    pose->origin.z + pose->pivot.z + sign * (quarters & 1 ? x : z)};
}

static inline sc_block_box sc_template_box(const sc_template *template, const sc_pose *pose) {
    return sc_block_box_between(
        sc_pose_pos(pose, (sc_pos){0, 0, 0}),
        sc_pose_pos(pose, sc_pos_subtract(template->size, (sc_pos){1, 1, 1})));
}

// "NONE", "CLOCKWISE_90" and so on, as pieces save them.
extern const char *const sc_rotation_names[4], *const sc_mirror_names[3];
