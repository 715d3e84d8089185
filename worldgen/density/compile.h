// What the files that compile density functions share. compile.c resolves names, and has the types
// that are little more than a list of fields. The others each have a table of more types.
#pragma once

#include "sim/data/game/terrain_changes.h"
#include "worldgen/density/graph.h"

// The function that is being compiled, and how deeply it is nested.
typedef struct {
    sc_density_graph *graph;
    const sc_doc *doc;
    const cJSON *json;
    int depth;
} sc_density_source;

// One "type" of density function, and how to compile it.
typedef struct sc_density_type {
    const char *name;
    const sc_density *(*compile)(const sc_density_source *at, const struct sc_density_type *type);
    sc_density_op op;
    // The names of its fields, if compile.c reads them. They are the older format's, if it has
    // them.
    const char *inputs[3], *numbers[2], *noise;
    int variant;      // Tells apart the types that share a function and an op.
    int since, until; // The changes of format that add and remove the type, or 0.
} sc_density_type;

// These end the entry of a type that only the older or only the newer format has.
#define SC_OLDER_TYPE .until = SC_NAMED_DENSITY_OPERANDS
#define SC_NEWER_TYPE .since = SC_NAMED_DENSITY_OPERANDS

// The tables, each of which ends with a type that has no name.
extern const sc_density_type sc_arithmetic_types[], sc_position_types[], sc_noise_types[];

// Compiles the function in a field. If the formats differ in its name, `key` is the older one.
// After a failure it returns the constant 0.
const sc_density *sc_compile_input(const sc_density_source *at, const char *key);

// Returns the node of an op with one input and no numbers.
static inline const sc_density *sc_density_of_one(sc_density_graph *graph, sc_density_op op,
                                                  const sc_density *input) {
    return sc_density_add(graph, (sc_density){.op = op, .inputs = &input, .input_count = 1});
}

// Returns the node of an op with two inputs and no numbers.
static inline const sc_density *sc_density_of_two(sc_density_graph *graph, sc_density_op op,
                                                  const sc_density *first,
                                                  const sc_density *second) {
    const sc_density *inputs[] = {first, second};
    return sc_density_add(graph, (sc_density){.op = op, .inputs = inputs, .input_count = 2});
}
