#include "sim/entity/mobs/mobs.h"

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_living *living = entity->living;
    if (codec->is_reading || living->is_small)
        sc_field_flag(codec, "IsBaby", &living->is_small);
    if (codec->is_reading || living->age)
        sc_field_int(codec, "Age", SC_NBT_INT, &living->age);
}

// The babies of mobs that have a zombie's size are not simply half as large.
static sc_dimensions dimensions(const sc_entity *entity, sc_dimensions usual) {
    if (usual.width == 0.3F && usual.height == 0.975F) {
        usual.width = 0.49F;
        usual.height = 0.98F;
    }
    return usual;
}

static void ai_step(sc_level *level, sc_entity *entity) {
    sc_living_ai_step(level, entity);
    if (entity->living->age < 0 && ++entity->living->age == 0)
        sc_refresh_size(entity);
}

const sc_living_rules *sc_mob_rules_of(sc_entity_type type) {
    static const sc_living_rules any = {
        .fields = fields, .dimensions = dimensions, .ai_step = ai_step};
    return type == SC_ENTITY_ARMOR_STAND ? &sc_armour_stand_rules : &any;
}
