// The compiled-in table of blocks and their states. scripts/tables writes the arrays at build time.
#pragma once

#include "sim/base/geometry.h"
#include "sim/data/document.h"

#include <assert.h>
#include <block_ids.h>

// The game's own state id. Ids from SC_STATE_COUNT up are a chunk's names for foreign states.
typedef uint16_t sc_state;
typedef uint16_t sc_block;

typedef struct {
    sc_property property;
    uint8_t value_count;
    const char *const *values;
} sc_block_property;

typedef struct {
    const char *name; // without the namespace
    sc_state first_state, default_state;
    uint16_t state_count;
    uint8_t property_count;
    const sc_block_property *properties; // sorted by name
    const char *block_entity;            // its type without the namespace, or NULL
    float friction, speed_factor;
    uint16_t item;
    sc_rule_tag soil; // what it stands on, if it is a plant
    sc_instrument instrument;
    bool needs_tool, is_unbreakable;
    float blast_resistance;
    uint8_t ignite_odds, burn_odds; // of fire starting beside it, and of its burning away
    uint8_t copper_age;             // 1 to 4 for copper that is not waxed; else 0
    sc_block weathered;             // its next age, or air
} sc_block_info;

// Where a block keeps a property. All zero if it lacks it.
typedef struct {
    uint16_t stride;     // how far the state id moves from one value to the next
    uint8_t shift, mask; // within sc_state_values
} sc_property_place;

typedef enum { SC_PUSH_MOVES, SC_PUSH_DESTROYS, SC_PUSH_BLOCKED, SC_PUSH_ONLY } sc_push_reaction;
typedef enum { SC_HOLDS_UNDER_CENTER = 1, SC_HOLDS_ON_CENTER = 2, SC_HOLDS_ON_RIM = 4 } sc_hold;

// Sets of sides have a bit per sc_direction. A signal's side is the direction from the receiver to
// the source.
typedef struct {
    uint8_t family;
    uint8_t facing; // up, for a block that has none
    uint8_t signal, weak_sides, strong_sides;
    uint8_t sturdy_faces, holds;
    uint8_t push_reaction;
} sc_traits;

typedef struct {
    uint16_t first_box, box_count;
} sc_shape;

typedef enum {
    SC_IS_AIR = 1 << 0,
    SC_IS_SOLID = 1 << 1,
    SC_BLOCKS_MOTION = 1 << 2,
    SC_IS_REPLACEABLE = 1 << 3,
    SC_IS_FULL_CUBE = 1 << 4, // of its collision shape
    SC_HAS_FLUID = 1 << 5,
    SC_IS_CONDUCTOR = 1 << 6,
    SC_IS_SIGNAL_SOURCE = 1 << 7,
    SC_SIGNAL_VARIES = 1 << 8, // with more than the state
    SC_HAS_ANALOG_OUTPUT = 1 << 9,
    SC_HAS_BLOCK_ENTITY = 1 << 10,
    SC_OVERHANGS = 1 << 11, // its collision shape may reach into a neighbour
    SC_TICKS_RANDOMLY = 1 << 12,
    SC_LAVA_LIGHTS = 1 << 13,
    SC_IS_OPAQUE_CUBE = 1 << 14,
} sc_state_flag;

typedef enum { SC_NO_FLUID, SC_WATER, SC_LAVA } sc_fluid_kind;

typedef struct {
    uint8_t kind : 2;   // sc_fluid_kind
    uint8_t amount : 4; // 1 to 8
    uint8_t source : 1;
    uint8_t falling : 1;
} sc_fluid;

extern const sc_block_info sc_blocks[SC_BLOCK_COUNT];
extern const sc_block sc_blocks_by_name[SC_BLOCK_COUNT];
extern const char *const sc_property_names[SC_PROPERTY_COUNT];
extern const sc_box sc_boxes[];
extern const sc_shape sc_shapes[];

extern const sc_block sc_state_block[SC_STATE_COUNT];
extern const uint16_t sc_state_flags[SC_STATE_COUNT];
extern const uint16_t sc_state_values[SC_STATE_COUNT]; // the index of each property's value, packed
extern const sc_property_place sc_property_places[SC_BLOCK_COUNT][SC_PROPERTY_COUNT];
extern const sc_traits sc_state_traits[SC_STATE_COUNT];
extern const sc_fluid sc_state_fluid[SC_STATE_COUNT];
extern const uint16_t sc_state_collision[SC_STATE_COUNT]; // index into sc_shapes
extern const uint16_t sc_state_outline[SC_STATE_COUNT];   // likewise: what a click can hit

static inline bool sc_state_has(sc_state state, unsigned flags) {
    return (sc_state_flags[state] & flags) != 0;
}

static inline bool sc_state_is(sc_state state, sc_block block) {
    return sc_state_block[state] == block;
}

static inline const sc_block_info *sc_state_info(sc_state state) {
    return &sc_blocks[sc_state_block[state]];
}

static inline sc_state sc_default_state(sc_block block) {
    return sc_blocks[block].default_state;
}

static inline bool sc_face_sturdy(sc_state state, sc_direction face) {
    return (sc_state_traits[state].sturdy_faces >> face & 1) != 0;
}

static inline bool sc_holds(sc_state state, sc_hold hold) {
    return (sc_state_traits[state].holds & hold) != 0;
}

static inline sc_family sc_family_of(sc_state state) {
    return (sc_family)sc_state_traits[state].family;
}

static inline sc_direction sc_facing(sc_state state) {
    return (sc_direction)sc_state_traits[state].facing;
}

// By name in any letter case, with or without `minecraft:`. -1 if there is none.
int sc_block_find(const char *name);

// NULL if the state's block lacks the property.
const sc_block_property *sc_state_property(sc_state state, sc_property property);

static inline bool sc_has_property(sc_state state, sc_property property) {
    return sc_property_places[sc_state_block[state]][property].stride != 0;
}

// The index of the state's value among the property's values. 0 if the block lacks the property.
static inline int sc_state_get(sc_state state, sc_property property) {
    sc_property_place place = sc_property_places[sc_state_block[state]][property];
    return sc_state_values[state] >> place.shift & place.mask;
}

// Changes nothing if the block lacks the property.
static inline sc_state sc_state_with(sc_state state, sc_property property, int index) {
    int stride = sc_property_places[sc_state_block[state]][property].stride;
    sc_state changed = (sc_state)(state + (index - sc_state_get(state, property)) * stride);
    assert(sc_state_block[changed] == sc_state_block[state]);
    return changed;
}

// Booleans list true first. A property that the block lacks reads as false.
static inline bool sc_state_test(sc_state state, sc_property property) {
    return sc_has_property(state, property) && sc_state_get(state, property) == 0;
}

static inline sc_state sc_state_with_flag(sc_state state, sc_property property, bool value) {
    return sc_state_with(state, property, !value);
}

static inline sc_state sc_state_toggle(sc_state state, sc_property property) {
    return sc_state_with_flag(state, property, !sc_state_test(state, property));
}

// Changes nothing if the block cannot face that way.
sc_state sc_state_facing(sc_state state, sc_direction facing);

// Another block, with each property that the two share.
sc_state sc_state_as(sc_state state, sc_block block);

// Appends `minecraft:name[key=value,...]`, with every property and the keys sorted.
void sc_state_append_name(GString *out, sc_state state);

// A block with some of its properties named. The others have their defaults in `state`.
typedef struct {
    sc_state state;
    uint16_t named; // a bit per entry of the block's properties
} sc_state_pattern;

bool sc_pattern_start(sc_state_pattern *pattern, const char *block_name, sc_error *error);
bool sc_pattern_set(sc_state_pattern *pattern, const char *key, const char *value, sc_error *error);

// From `name` or `name[key=value,...]`.
bool sc_pattern_parse(sc_state_pattern *pattern, const char *text, sc_error *error);
bool sc_pattern_matches(sc_state_pattern pattern, sc_state state);

// Appends the block with only the properties that are named.
void sc_pattern_append_name(GString *out, sc_state_pattern pattern);

// A pack's {"Name": ..., "Properties": {...}}.
sc_state sc_doc_state(const sc_doc *doc, const cJSON *object, const char *key);
