// The density functions that are computed one point at a time, because they are rare or have no
// use for vectors. They exist only in single precision.
#pragma once

#include "worldgen/density/batch.h"

// Computes SC_OP_SQRT to SC_OP_ROUND from the values of its inputs. One with a single input ignores
// `second`.
float sc_pointwise_value(const sc_density *node, float first, float second);

// Computes SC_OP_DISTANCE at a block.
float sc_distance_value(const sc_density *node, sc_pos block);

// Computes SC_OP_GRADIENT at a coordinate along its axis.
float sc_gradient_value(const sc_density *node, int32_t coordinate);
