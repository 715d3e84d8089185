#include "sim/entity/mobs/mobs.h"

#include "sim/entity/mobs/families.h"

const sc_living_rules *sc_mob_rules_of(sc_entity_type type) {
    static const sc_living_rules mannequin = {0};
    if (sc_mob_types[type].rules)
        return &sc_mob_types[type].rules->living;
    return type == SC_ENTITY_ARMOR_STAND ? &sc_armour_stand_rules : &mannequin;
}
