// A Bedrock block state, which is a name and a compound of states, and the two things by which it
// is known: its text in digests, and its hash on the network.
#pragma once

#include "sim/data/nbt.h"

// A block state. A state's value is a byte that stands for a boolean, an int or a string.
typedef struct {
    const char *name;     // with or without `minecraft:`; NULL for no block at all
    const sc_nbt *states; // a compound, or NULL if it has none
} sc_bedrock_state;

// The block that stands for one that Bedrock does not have.
#define SC_UNKNOWN_BLOCK "minecraft:unknown"

// Reads a compound with `name` and `states`, as palettes list them. The name is "" if it has none.
sc_bedrock_state sc_bedrock_state_of(const sc_nbt *entry);

// Returns whether every state is of one of the three types.
bool sc_bedrock_state_is_valid(sc_bedrock_state state);

// Returns `minecraft:name` or `minecraft:name[key=value,...]`, with the keys sorted. Free it with
// g_free.
char *sc_bedrock_state_text(sc_bedrock_state state);

// Returns the id that the state has on the network, when a server says that its ids are hashes.
uint32_t sc_network_hash(sc_bedrock_state state);
