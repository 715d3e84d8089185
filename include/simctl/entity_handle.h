// How an entity is referred to from one tick to the next.
#pragma once

#include <simctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// A handle names one entity for as long as it is in its level. Once the entity is removed, unloaded
// or sent through a portal, the handle is stale and finds nothing, even after another entity has
// taken its `index`. All zero is no entity.
typedef struct {
    uint32_t index;
    uint32_t generation;
} sc_entity_handle;

#ifdef __cplusplus
}
#endif
