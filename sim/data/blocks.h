// The compiled-in table of blocks and their states, and the reading and writing of states by name.
//
// A block state is a number, and whatever is asked often is a flat array indexed by it. A block's
// states are consecutive, with one for each combination of its properties' values, so changing a
// property is arithmetic on the number. scripts/tables writes the arrays at build time.
#pragma once

#include "sim/base/geometry.h"
#include "sim/data/document.h"

#include <assert.h>
#include <block_ids.h>

// A block state. Those of 26.2 have that version's own ids, and later ones follow them;
// game/presence.h gives the ids of each version. An id from SC_STATE_COUNT up stands for one of a
// chunk's foreign states, and must not be used to index the arrays here. The last state of the
// table, SC_STAND_IN, takes their place in a level. No version has it, and no name finds it.
typedef uint16_t sc_state;

// A block, as an index into sc_blocks.
typedef uint16_t sc_block;

// One property of a block, with the names of its values in the game's order.
typedef struct {
    sc_property property;
    uint8_t value_count;
    const char *const *values;
} sc_block_property;

// What all the states of a block have in common.
typedef struct {
    const char *name; // without the namespace
    sc_state first_state, default_state;
    uint16_t state_count;
    uint8_t property_count;
    const sc_block_property *properties; // sorted by name
    const char *block_entity;            // its type without the namespace, or NULL
    float friction, speed_factor;
    uint16_t item;            // its sc_item
    sc_rule_tag soil;         // what it stands on, if it is a plant
    sc_instrument instrument; // what it makes a note block play
    bool needs_tool, is_unbreakable;
    float hardness; // how long it takes to dig, unless it is unbreakable
    float blast_resistance;
    uint8_t ignite_odds, burn_odds; // of fire starting beside it, and of its burning away
    uint8_t copper_age;             // 1 to 4 for copper that is not waxed; else 0
    sc_block weathered;             // the block that it oxidises to next, or air
} sc_block_info;

// How a property is encoded in a block's states. It is all zero if the block lacks the property.
typedef struct {
    uint16_t stride;     // how far the state id moves from one value to the next
    uint8_t shift, mask; // within sc_state_values
} sc_property_place;

// What a piston does to a block (the game's PushReaction).
typedef enum { SC_PUSH_MOVES, SC_PUSH_DESTROYS, SC_PUSH_BLOCKED, SC_PUSH_ONLY } sc_push_reaction;

// The kinds of support that need less than a full sturdy face (the game's SupportType): the centre
// of the bottom face, the centre of the top face, and the rim of the top face.
typedef enum {
    SC_SUPPORT_CENTER_DOWN = 1,
    SC_SUPPORT_CENTER_UP = 2,
    SC_SUPPORT_RIGID_UP = 4
} sc_support_type;

// The facts about a state that block rules read most. A set of sides has a bit for each
// sc_direction. A signal's side is the direction from the receiver to the source.
typedef struct {
    uint8_t family;                           // its sc_family, which says whose rules it follows
    uint8_t facing;                           // up, for a block that has none
    uint8_t signal, weak_sides, strong_sides; // its redstone power, and the sides that get it
    uint8_t sturdy_faces, holds;              // a set of sides, and a set of sc_support_type
    uint8_t push_reaction;                    // an sc_push_reaction
} sc_traits;

// A voxel shape, as a run of boxes in sc_boxes. Their coordinates are relative to the block.
typedef struct {
    uint16_t first_box, box_count;
} sc_shape;

// The bits of sc_state_flags.
typedef enum {
    SC_IS_AIR = 1 << 0,
    SC_IS_SOLID = 1 << 1,
    SC_BLOCKS_MOTION = 1 << 2,
    SC_IS_REPLACEABLE = 1 << 3,
    SC_IS_FULL_CUBE = 1 << 4, // of its collision shape
    SC_HAS_FLUID = 1 << 5,
    SC_IS_CONDUCTOR = 1 << 6, // of redstone power
    SC_IS_SIGNAL_SOURCE = 1 << 7,
    SC_SIGNAL_VARIES = 1 << 8,     // its signal depends on more than its state
    SC_HAS_ANALOG_OUTPUT = 1 << 9, // a comparator can read it
    SC_HAS_BLOCK_ENTITY = 1 << 10,
    SC_HAS_LARGE_COLLISION_SHAPE = 1 << 11, // its collision shape may reach into a neighbour
    SC_TICKS_RANDOMLY = 1 << 12,
    SC_IGNITED_BY_LAVA = 1 << 13,
    SC_IS_OPAQUE_CUBE = 1 << 14,
} sc_state_flag;

// The heightmap types, sorted by name. The two that end in _WG record the bare terrain during world
// generation.
typedef enum {
    SC_MOTION_BLOCKING,
    SC_MOTION_BLOCKING_NO_LEAVES,
    SC_OCEAN_FLOOR,
    SC_OCEAN_FLOOR_WG,
    SC_WORLD_SURFACE,
    SC_WORLD_SURFACE_WG,
    SC_HEIGHTMAP_KINDS,
} sc_heightmap_kind;

// The fluids, without regard to whether they flow.
typedef enum { SC_NO_FLUID, SC_WATER, SC_LAVA } sc_fluid_kind;

// The fluid in a block, waterlogged ones included (the game's FluidState).
typedef struct {
    uint8_t kind : 2;   // sc_fluid_kind
    uint8_t amount : 4; // 1 to 8
    uint8_t source : 1;
    uint8_t falling : 1;
} sc_fluid;

// These tables describe the blocks, the properties and the shapes.
extern const sc_block_info sc_blocks[SC_BLOCK_COUNT];
extern const sc_block sc_blocks_by_name[SC_BLOCK_COUNT];
extern const char *const sc_property_names[SC_PROPERTY_COUNT];
extern const sc_box sc_boxes[];
extern const sc_shape sc_shapes[];

// These tables describe each state. The functions below are the usual way to read them.
extern const sc_block sc_state_block[SC_STATE_COUNT];
extern const uint16_t sc_state_flags[SC_STATE_COUNT];
extern const uint16_t sc_state_values[SC_STATE_COUNT]; // the index of each property's value, packed
extern const sc_property_place sc_property_places[SC_BLOCK_COUNT][SC_PROPERTY_COUNT];
extern const sc_traits sc_state_traits[SC_STATE_COUNT];
extern const sc_fluid sc_state_fluid[SC_STATE_COUNT];
extern const uint16_t sc_state_collision[SC_STATE_COUNT]; // index into sc_shapes
extern const uint16_t sc_state_outline[SC_STATE_COUNT];   // likewise: what a click can hit

// Returns whether the state has any of the flags.
static inline bool sc_state_has(sc_state state, unsigned flags) {
    return (sc_state_flags[state] & flags) != 0;
}

// Returns whether the state is one of that block's.
static inline bool sc_state_is(sc_state state, sc_block block) {
    return sc_state_block[state] == block;
}

// Returns the description of the state's block.
static inline const sc_block_info *sc_state_info(sc_state state) {
    return &sc_blocks[sc_state_block[state]];
}

// Returns the state that a block has when no property is given.
static inline sc_state sc_default_state(sc_block block) {
    return sc_blocks[block].default_state;
}

// Returns whether the whole of that face can support a block (isFaceSturdy).
static inline bool sc_face_sturdy(sc_state state, sc_direction face) {
    return (sc_state_traits[state].sturdy_faces >> face & 1) != 0;
}

// Returns whether the state gives that lesser kind of support.
static inline bool sc_has_support_type(sc_state state, sc_support_type hold) {
    return (sc_state_traits[state].holds & hold) != 0;
}

// Returns the family of blocks, such as doors or buttons, whose rules the state follows.
static inline sc_family sc_family_of(sc_state state) {
    return (sc_family)sc_state_traits[state].family;
}

// Returns the direction that the state faces, or up if it has none.
static inline sc_direction sc_facing(sc_state state) {
    return (sc_direction)sc_state_traits[state].facing;
}

// Finds a block by name in any letter case, with or without `minecraft:`. Returns -1 if there is
// none.
int sc_block_find(const char *name);

// Returns a property with its values, or NULL if the state's block lacks it.
const sc_block_property *sc_state_property(sc_state state, sc_property property);

// Returns whether the state's block has the property.
static inline bool sc_has_property(sc_state state, sc_property property) {
    return sc_property_places[sc_state_block[state]][property].stride != 0;
}

// Returns the index of the state's value among the property's values, or 0 if the block lacks the
// property.
static inline int sc_state_get(sc_state state, sc_property property) {
    sc_property_place place = sc_property_places[sc_state_block[state]][property];
    return sc_state_values[state] >> place.shift & place.mask;
}

// Sets a property to the value with that index. It changes nothing if the block lacks the property.
static inline sc_state sc_state_with(sc_state state, sc_property property, int index) {
    int stride = sc_property_places[sc_state_block[state]][property].stride;
    sc_state changed = (sc_state)(state + (index - sc_state_get(state, property)) * stride);
    assert(sc_state_block[changed] == sc_state_block[state]);
    return changed;
}

// Reads a boolean property, whose values the game lists with true first. A property that the block
// lacks reads as false.
static inline bool sc_state_test(sc_state state, sc_property property) {
    return sc_has_property(state, property) && sc_state_get(state, property) == 0;
}

// Sets a boolean property.
static inline sc_state sc_state_with_flag(sc_state state, sc_property property, bool value) {
    return sc_state_with(state, property, !value);
}

// Inverts a boolean property.
static inline sc_state sc_state_toggle(sc_state state, sc_property property) {
    return sc_state_with_flag(state, property, !sc_state_test(state, property));
}

// Sets `facing`. It changes nothing if the block cannot face that way.
sc_state sc_state_facing(sc_state state, sc_direction facing);

// Returns a state of another block that keeps each property that the two share (withPropertiesOf).
sc_state sc_state_as(sc_state state, sc_block block);

// Appends `minecraft:name[key=value,...]`, with every property and the keys sorted.
void sc_state_append_name(GString *out, sc_state state);

// A block with some of its properties named. The others have their defaults in `state`.
typedef struct {
    sc_state state;
    uint16_t named; // a bit per entry of the block's properties
} sc_state_pattern;

// Starts a pattern for a block, with no property named. It fails if the block is unknown.
bool sc_pattern_start(sc_state_pattern *pattern, const char *block_name, sc_error *error);

// Names one property's value. It fails if either is unknown, or if the property was named before.
bool sc_pattern_set(sc_state_pattern *pattern, const char *key, const char *value, sc_error *error);

// Reads a pattern from `name` or `name[key=value,...]`.
bool sc_pattern_parse(sc_state_pattern *pattern, const char *text, sc_error *error);

// Returns whether the state is of the pattern's block and has the value of each named property.
bool sc_pattern_matches(sc_state_pattern pattern, sc_state state);

// Appends the block with only the properties that are named.
void sc_pattern_append_name(GString *out, sc_state_pattern pattern);

// Reads a block state in a pack's form: {"Name": ..., "Properties": {...}}, or what SC_STATES_BY_ID
// describes.
sc_state sc_doc_state(const sc_doc *doc, const cJSON *object, const char *key);
