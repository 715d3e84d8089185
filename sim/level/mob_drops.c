#include "sim/level/mob_drops.h"

#include "sim/level/drops.h"
#include "sim/level/living/equipment.h"

enum { PICKUP_TICKS = 10 };

void sc_drop_preserved_equipment(sc_entity *mob) {
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack *worn = sc_equipment(mob, slot);
        if (worn->count && mob->living->drop_chances[slot] > 1)
            sc_as_item(sc_spawn_item(mob->level, mob->pos, sc_stack_split(worn, worn->count)))
                ->pickup_delay = PICKUP_TICKS;
    }
}
