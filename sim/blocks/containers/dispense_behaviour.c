// What all dispense behaviours share, and the choice of one for an item.
#include "sim/blocks/containers/dispense_behaviour.h"

#include "sim/data/item_classes.h"

// The item starts 0.7 blocks from the centre.
void sc_eject_item(sc_level *level, sc_pos pos, sc_direction facing, sc_stack stack) {
    enum { INACCURACY = 6 };
    sc_vec at = sc_vec_add(sc_centre_of(pos), sc_vec_toward(facing, 0.7));
    sc_throw_item(level, at, facing, INACCURACY, stack);
}

static void click_and_smoke(const sc_dispensing *self, int32_t event) {
    sc_level_event(self->level, self->pos, NULL, event, 0);
    sc_level_event(self->level, self->pos, NULL, SC_EVENT_SMOKE, self->facing);
}

int32_t sc_use_up_one(const sc_dispensing *self) {
    sc_stack_split(self->stack, 1);
    return SC_EVENT_DISPENSED;
}

int32_t sc_wear_dispensed(const sc_dispensing *self, int32_t amount) {
    self->level->rules.wear_stack(self->level, self->stack, amount, NULL);
    return SC_EVENT_DISPENSED;
}

int32_t sc_throw_one(const sc_dispensing *self) {
    sc_eject_item(self->level, self->pos, self->facing, sc_stack_split(self->stack, 1));
    return SC_EVENT_DISPENSED;
}

int32_t sc_throw_instead(const sc_dispensing *self) {
    click_and_smoke(self, sc_throw_one(self));
    return SC_EVENT_DISPENSED;
}

void sc_replace_one_with(const sc_dispensing *self, sc_stack made) {
    sc_use_up_one(self);
    if (!self->stack->count) {
        *self->stack = made;
    } else if (sc_insert_stack(NULL, self->dispenser, made, SC_FROM_WITHIN).count) {
        sc_eject_item(self->level, self->pos, self->facing, made);
        click_and_smoke(self, SC_EVENT_DISPENSED);
    }
}

// Returns the behaviour that the game has registered for the item, or NULL.
static sc_dispense_behaviour *own_behaviour(const sc_level *level, sc_item item) {
    static sc_dispense_behaviour *const by_class[SC_ITEM_CLASSES] = {
        [SC_CLASS_ARMOR_STAND] = sc_dispense_armour_stand,
        [SC_CLASS_ARROW] = sc_dispense_shot,
        [SC_CLASS_BOAT] = sc_dispense_boat,
        [SC_CLASS_BONE_MEAL] = sc_dispense_bone_meal,
        [SC_CLASS_BOTTLE] = sc_dispense_bottle,
        [SC_CLASS_BRUSH] = sc_dispense_brush,
        [SC_CLASS_BUCKET] = sc_dispense_full_bucket,
        [SC_CLASS_EGG] = sc_dispense_shot,
        [SC_CLASS_EXPERIENCE_BOTTLE] = sc_dispense_shot,
        [SC_CLASS_FIRE_CHARGE] = sc_dispense_shot,
        [SC_CLASS_FIREWORK_ROCKET] = sc_dispense_shot,
        [SC_CLASS_FLINT_AND_STEEL] = sc_dispense_flint_and_steel,
        [SC_CLASS_HONEYCOMB] = sc_dispense_honeycomb,
        [SC_CLASS_MINECART] = sc_dispense_minecart,
        [SC_CLASS_MOB_BUCKET] = sc_dispense_full_bucket,
        [SC_CLASS_POTION] = sc_dispense_potion,
        [SC_CLASS_SHEARS] = sc_dispense_shears,
        [SC_CLASS_SNOWBALL] = sc_dispense_shot,
        [SC_CLASS_SOLID_BUCKET] = sc_dispense_full_bucket,
        [SC_CLASS_THROWABLE_POTION] = sc_dispense_shot,
        [SC_CLASS_WIND_CHARGE] = sc_dispense_shot};
    switch (item) {
    case SC_ITEM_BUCKET: return sc_dispense_empty_bucket;
    case SC_ITEM_CARVED_PUMPKIN: return sc_dispense_pumpkin;
    case SC_ITEM_CHEST: return sc_dispense_chest;
    case SC_ITEM_GLOWSTONE: return sc_dispense_glowstone;
    case SC_ITEM_TNT: return sc_dispense_tnt;
    case SC_ITEM_WITHER_SKELETON_SKULL: return sc_dispense_wither_skull;
    default:
        return sc_tagged(&level->view, SC_TAG_SHULKER_BOXES, sc_default_state(sc_items[item].block))
                   ? sc_dispense_shulker_box
                   : by_class[sc_item_classes[item]];
    }
}

// Any other item may be worn, or swallowed by a sulfur cube, or hatch. Failing those it is thrown.
static int32_t usual_behaviour(const sc_dispensing *self) {
    if (sc_dispense_equipment(self))
        return SC_EVENT_DISPENSED;
    if (sc_offer_to_mobs(self))
        return sc_use_up_one(self);
    return sc_item_classes[self->stack->item] == SC_CLASS_SPAWN_EGG ? sc_dispense_spawn_egg(self)
                                                                    : sc_throw_one(self);
}

sc_stack sc_dispense(sc_container *dispenser, int slot) {
    sc_direction facing = sc_facing(dispenser->state);
    sc_dispensing self = {dispenser,      dispenser->level,
                          dispenser->pos, sc_step(dispenser->pos, facing),
                          facing,         sc_slot(dispenser, slot)};
    sc_dispense_behaviour *behaviour = sc_state_is(dispenser->state, SC_BLOCK_DROPPER)
                                           ? sc_throw_one
                                           : own_behaviour(self.level, self.stack->item);
    if (!behaviour)
        sc_touch_slot(dispenser, *self.stack);
    click_and_smoke(&self, behaviour ? behaviour(&self) : usual_behaviour(&self));
    return *self.stack;
}
