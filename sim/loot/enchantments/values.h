// The numbers in an enchantment's effects: those that depend on its level, and the value effects
// that change a number of the game's.
#pragma once

#include "sim/base/random.h"
#include "sim/data/document.h"

// Evaluates the level-based value that an object has under `key`.
float sc_level_based_value(const sc_doc *doc, const cJSON *object, const char *key, int32_t level);

// Returns what a value effect makes of `value`.
float sc_apply_value_effect(const sc_doc *doc, const cJSON *effect, int32_t level,
                            sc_random *random, float value);
