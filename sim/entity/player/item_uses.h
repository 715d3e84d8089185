// What each class of item does when it is used on nothing.
#pragma once

#include "sim/blocks/interaction/item_use.h"
#include "sim/entity/player/parts.h"

// How long a bow, a shield or the like can be held.
enum { SC_ENDLESS_USE_TICKS = 72000 };

// The use of a class of item. The hooks after the first may be NULL, and act on the stack in the
// hand that the click names.
typedef struct {
    // Starts the use, or does all of it, and returns whether it did anything (use).
    bool (*start)(sc_entity *entity, const sc_click *click);
    // Runs in each tick of a use that takes time (onUseTick).
    void (*tick)(sc_entity *entity, const sc_click *click);
    // Runs when that time is up (finishUsingItem).
    void (*finish)(sc_entity *entity, const sc_click *click);
    // Runs when the player lets go, and returns whether that did anything (releaseUsing).
    bool (*release)(sc_entity *entity, const sc_click *click);
} sc_use_rules;

// The use of any item that is eaten, worn, or held up as a shield or a spear is.
extern const sc_use_rules sc_component_use;

// The uses of weapons that shoot, and of items that are thrown or launched.
extern const sc_use_rules sc_bow_use, sc_crossbow_use, sc_trident_use, sc_throwing_use,
    sc_firework_use, sc_ender_eye_use, sc_fishing_rod_use;

// The uses of a few other items.
extern const sc_use_rules sc_instrument_use, sc_spyglass_use, sc_bundle_use, sc_food_on_a_stick_use;

// The use of a brush, and the start of it if the click's player looks at a block.
extern const sc_use_rules sc_brush_use;
void sc_start_brushing(const sc_click *click);

// Starts to use what the click's hand holds for that many ticks.
void sc_start_using(sc_entity *entity, const sc_click *click, int32_t ticks);

// Eats or drinks one of what the click's hand holds.
void sc_consume(sc_entity *entity, const sc_click *click);

// Makes the sound of a bite or a sip, with the draws for that many particles.
void sc_chew(sc_entity *entity, const sc_nbt *consumable, int particles);

// Returns where a projectile leaves a player, that far below its eyes.
static inline sc_vec sc_launch_point(const sc_entity *entity, float below_eyes) {
    return sc_vec_subtract(sc_eye_of(entity), sc_vec_of(0, below_eyes, 0));
}
