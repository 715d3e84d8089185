// The feature types that grow plants.
#pragma once

#include "worldgen/features/config.h"

// The table of those types, for the registry in loader.c.
extern const sc_feature_type sc_plant_feature_types[];
