#include "sim/level/entity_handles.h"

sc_entity_handle sc_add_entity_handle(sc_entity_handles *handles, sc_entity *entity) {
    if (!handles->first_free) {
        SC_PUSH(handles->slots, (sc_entity_slot){0});
        handles->first_free = (uint32_t)handles->slots.count;
    }
    // Generation 0 means no entity, so it is passed over when the count wraps.
    if (++handles->last_generation == 0)
        handles->last_generation = 1;
    sc_entity_handle handle = {handles->first_free - 1, handles->last_generation};
    sc_entity_slot *slot = &handles->slots.items[handle.index];
    handles->first_free = slot->next_free;
    *slot = (sc_entity_slot){.entity = entity, .generation = handle.generation};
    return handle;
}

void sc_remove_entity_handle(sc_entity_handles *handles, sc_entity_handle handle) {
    g_assert(sc_entity_of_handle(handles, handle));
    handles->slots.items[handle.index] = (sc_entity_slot){.next_free = handles->first_free};
    handles->first_free = handle.index + 1;
}
