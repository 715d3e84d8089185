// The compiled-in tables of attributes and status effects. scripts/tables writes them at build
// time.
#pragma once

#include <block_ids.h>
#include <stdbool.h>
#include <stdint.h>

// An attribute's short name, its default and its limits.
typedef struct {
    const char *name;
    double usual, min, max;
} sc_attribute_info;

// The attributes that a type of entity starts with.
typedef struct {
    uint64_t present; // a bit for each attribute that it has
    double bases[SC_ATTRIBUTE_COUNT];
} sc_default_attributes;

// A status effect's short name and the colour of its particles.
typedef struct {
    const char *name;
    int32_t colour;
    bool is_instant;
} sc_effect_info;

// The tables are indexed by sc_attribute, by sc_entity_type and by sc_effect_type.
extern const sc_attribute_info sc_attributes[SC_ATTRIBUTE_COUNT];
extern const sc_default_attributes sc_entity_attributes[SC_ENTITY_COUNT];
extern const sc_effect_info sc_effect_types[SC_EFFECT_COUNT];
