// Finding the Java state of a Bedrock block, by the rules that map the other way. It knows the
// forms that blocks have had since Bedrock 1.17, and tells them apart by their keys.
#pragma once

#include "corpus/bedrock/block_state.h"

// The rules, and the answers that have been given so far. It is for one thread at a time.
typedef struct sc_java_states sc_java_states;

// Loads the rules.
sc_java_states *sc_java_states_create(void);

// Frees them. `states` must not be NULL.
void sc_java_states_free(sc_java_states *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_java_states, sc_java_states_free)

// Returns the sc_state of a block, or -1 if Java has no counterpart. A property that Bedrock does
// not keep among a block's states has its default.
int sc_java_state_of(sc_java_states *states, sc_bedrock_state block);
