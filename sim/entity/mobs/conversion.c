#include "sim/entity/mobs/conversion.h"

#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/leads.h"

enum { CONVERSION_TICKS = 300 };

sc_entity *sc_spawn_successor(sc_entity *mob, sc_entity_type type) {
    static const char *const kept[] = {"CustomName", "CustomNameVisible", "Tags", "data", "Team"};
    sc_entity *next = sc_entity_spawn(mob->level, type, mob->pos);
    const sc_living *from = mob->living;
    sc_living *to = next->living;
    sc_set_absorption(next, from->absorption);
    for (size_t i = 0; from->effects && i < from->effects->all.count; i++)
        sc_add_effect(next, from->effects->all.items[i]);
    if (sc_is_baby(mob))
        sc_make_baby(next);
    if (sc_mob_has(mob, SC_MOB_AGES) && sc_mob_has(next, SC_MOB_AGES)) {
        sc_set_age(next, from->age);
        sc_as_mob(next)->forced_age = sc_as_mob(mob)->forced_age;
        sc_as_mob(next)->feeding_ticks = sc_as_mob(mob)->feeding_ticks;
    }
    to->is_left_handed = from->is_left_handed;
    to->has_no_ai = from->has_no_ai;
    to->is_persistent |= from->is_persistent;
    next->is_invulnerable = mob->is_invulnerable;
    next->invulnerable_time = mob->invulnerable_time;
    next->has_no_gravity = mob->has_no_gravity;
    next->is_silent = mob->is_silent;
    next->portal.cooldown = mob->portal.cooldown;
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        sc_keep_copy(sc_entity_data(next), kept[i], sc_nbt_child(mob->rest, kept[i]));
    return next;
}

static void take_place_of(sc_entity *next, sc_entity *mob) {
    next->yaw = next->old_yaw = mob->yaw;
    next->pitch = mob->pitch;
    next->velocity = mob->velocity;
    next->fall_distance = mob->fall_distance;
    next->is_on_ground = mob->is_on_ground;
    next->living->hurt_ticks = mob->living->hurt_ticks;
    next->living->last_player_ticks = mob->living->last_player_ticks;
    next->living->body_yaw = mob->living->body_yaw;
    if (mob->passengers.count)
        sc_entity_mount(sc_passenger_of(mob, 0), next);
    sc_entity *vehicle = sc_vehicle_of(mob), *holder = sc_lead_holder(mob);
    if (holder)
        sc_attach_lead(next, holder);
    if (vehicle)
        sc_entity_mount(next, vehicle);
}

sc_entity *sc_convert_mob(sc_entity *mob, sc_entity_type type, unsigned keeps) {
    if (mob->is_removed || !sc_may_exist(mob->level, type))
        return NULL;
    sc_entity *next = sc_spawn_successor(mob, type);
    take_place_of(next, mob);
    for (sc_equipment_slot slot = 0; keeps & SC_KEEPS_EQUIPMENT && slot < SC_EQUIPMENT_SLOTS;
         slot++) {
        if (!sc_equipment(mob, slot)->count)
            continue;
        sc_equip(next, slot, *sc_equipment(mob, slot));
        next->living->drop_chances[slot] = mob->living->drop_chances[slot];
    }
    if (keeps & SC_KEEPS_LOOTING)
        next->living->can_pick_up_loot = mob->living->can_pick_up_loot;
    if (sc_mob_flag(mob, "CanBreakDoors") && sc_mob_has(next, SC_MOB_STAYS_YOUNG))
        sc_set_mob_flag(next, "CanBreakDoors", true);
    sc_entity_discard(mob->level, mob);
    return next;
}

void sc_mob_level_event(const sc_entity *mob, int32_t event) {
    if (!mob->is_silent)
        sc_level_event(mob->level, sc_pos_at(mob->pos), NULL, event, 0);
}

bool sc_tick_conversion(sc_entity *mob, bool is_exposed, int32_t exposure_ticks) {
    sc_conversion_timer *self = &sc_as_mob(mob)->conversion;
    if (!sc_is_alive(mob) || mob->living->has_no_ai)
        return false;
    if (self->has_begun) {
        self->ticks_left = MAX(self->ticks_left, 0) - 1;
        return self->ticks_left < 0;
    }
    self->exposed_ticks = is_exposed ? MIN(self->exposed_ticks, exposure_ticks) + 1 : -1;
    if (self->exposed_ticks >= exposure_ticks) {
        self->has_begun = true;
        self->ticks_left = CONVERSION_TICKS;
    }
    return false;
}

void sc_conversion_field(const sc_codec *codec, const char *name, sc_conversion_timer *conversion) {
    int32_t ticks = conversion->has_begun && !codec->is_reading ? conversion->ticks_left : -1;
    sc_field_int(codec, name, SC_NBT_INT, &ticks);
    if (codec->is_reading) {
        conversion->has_begun = ticks != -1;
        conversion->ticks_left = ticks;
    }
}

void sc_exposure_field(const sc_codec *codec, const char *name, bool is_exposed,
                       sc_conversion_timer *conversion) {
    int32_t ticks = is_exposed ? conversion->exposed_ticks : -1;
    if (codec->is_reading)
        ticks = 0;
    sc_field_int(codec, name, SC_NBT_INT, &ticks);
    if (codec->is_reading)
        conversion->exposed_ticks = ticks;
}
