// A brewing stand takes fuel, and uses it to mix one ingredient into up to three bottles.
//
// Unverified: a recording checks a brew in 26.3. Hoppers and older versions rest on tests.
#include "sim/blocks/containers/brewing.h"
#include "sim/blocks/containers/containers.h"
#include "sim/level/foreign.h"

enum { BOTTLES = SC_BREWING_INGREDIENT, BREWING_TICKS = 400, FUEL_USES = 20, EVENT_BREWED = 1035 };

typedef struct {
    int32_t ticks_left, total_ticks, fuel, total_fuel;
    float speed;
    int32_t shown;      // a bit for each bottle that its block shows, or -1 before its first tick
    sc_item ingredient; // what the brew began with
    // Whether the bottles and the ingredient mix, and what they were when that was worked out.
    bool can_brew;
    sc_stack checked[BOTTLES + 1];
} stand;
SC_OWN_STATE(stand, stand_of)

static bool is_data(const sc_level *level) {
    return sc_view_has_change(&level->view, SC_BREWING_IS_DATA);
}

static sc_stack brewed(sc_level *level, const sc_block_entity *entity, int slot) {
    return sc_brew(level, entity->pos, entity->slots[slot], entity->slots[SC_BREWING_INGREDIENT]);
}

static bool can_brew(sc_level *level, sc_block_entity *entity) {
    stand *self = stand_of(entity);
    if (memcmp(self->checked, entity->slots, sizeof self->checked) == 0)
        return self->can_brew;
    memcpy(self->checked, entity->slots, sizeof self->checked);
    self->can_brew = false;
    for (int slot = 0; slot < BOTTLES; slot++)
        self->can_brew |= brewed(level, entity, slot).count > 0;
    return self->can_brew;
}

// What the item leaves, such as a bottle, takes its place or else drops.
static void use_up(sc_level *level, sc_block_entity *entity, int slot) {
    sc_stack *stack = &entity->slots[slot], left = sc_stack_of(sc_items[stack->item].remainder, 1);
    sc_stack_split(stack, 1);
    if (!stack->count)
        *stack = left;
    else if (left.count)
        sc_drop_contents(level, sc_corner_of(entity->pos), &left, 1);
}

static void refuel(sc_level *level, sc_block_entity *entity) {
    stand *self = stand_of(entity);
    sc_stack fuel = entity->slots[SC_BREWING_FUEL];
    if (!fuel.count || !sc_fits_brewing_slot(level, entity->pos, SC_BREWING_FUEL, fuel))
        return;
    if (is_data(level)) {
        self->fuel = self->total_fuel =
            sc_to_int(sc_item_number_at(level, entity->pos, fuel, SC_BREWING_USES));
        self->speed = (float)sc_item_number_at(level, entity->pos, fuel, SC_BREWING_SPEED);
        use_up(level, entity, SC_BREWING_FUEL);
    } else {
        self->fuel = FUEL_USES;
        sc_stack_split(&entity->slots[SC_BREWING_FUEL], 1);
    }
    sc_block_entity_changed(level, entity);
}

static void finish(sc_level *level, sc_block_entity *entity) {
    for (int slot = 0; slot < BOTTLES; slot++) {
        sc_stack made = brewed(level, entity, slot);
        if (made.count)
            entity->slots[slot] = made;
    }
    use_up(level, entity, SC_BREWING_INGREDIENT);
    sc_level_event(level, entity->pos, NULL, EVENT_BREWED, 0);
}

static void show_bottles(sc_level *level, sc_block_entity *entity) {
    int32_t bottles = 0;
    for (int slot = 0; slot < BOTTLES; slot++)
        bottles |= (entity->slots[slot].count > 0) << slot;
    if (bottles == stand_of(entity)->shown)
        return;
    stand_of(entity)->shown = bottles;
    sc_state state = entity->state;
    for (int slot = 0; slot < BOTTLES; slot++)
        state = sc_state_with_flag(state, (sc_property)(SC_PROPERTY_HAS_BOTTLE_0 + slot),
                                   bottles >> slot & 1);
    sc_set_block(level, entity->pos, state, 0);
}

// A brew stops, and its fuel is lost, if the ingredient changes or no bottle is left for it.
static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    stand *self = stand_of(entity);
    if (self->fuel <= 0)
        refuel(level, entity);
    if (entity->slots[SC_BREWING_INGREDIENT].count)
        sc_touch_stacks(level, entity->slots, sc_block_slot_count(entity->state), entity->pos);
    bool mixes = can_brew(level, entity);
    sc_item ingredient = entity->slots[SC_BREWING_INGREDIENT].item;
    if (self->ticks_left > 0) {
        if (--self->ticks_left == 0 && mixes)
            finish(level, entity);
        else if (!mixes || ingredient != self->ingredient)
            self->ticks_left = 0;
        sc_block_entity_changed(level, entity);
    } else if (mixes && self->fuel > 0) {
        self->fuel--;
        self->ticks_left = self->total_ticks =
            self->speed > 0 ? sc_to_int(ceilf(BREWING_TICKS / self->speed)) : BREWING_TICKS;
        self->ingredient = ingredient;
        sc_block_entity_changed(level, entity);
    }
    show_bottles(level, entity);
}

static void start(sc_block_entity *entity) {
    stand_of(entity)->speed = 1;
    stand_of(entity)->shown = -1;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    stand *self = stand_of(entity);
    sc_container_fields(level, codec, entity);
    if (codec->is_reading)
        *self = (stand){.total_ticks = BREWING_TICKS,
                        .total_fuel = FUEL_USES,
                        .speed = 1,
                        .shown = self->shown,
                        .ingredient = entity->slots[SC_BREWING_INGREDIENT].item};
    sc_field_int(codec, "BrewTime", is_data(level) ? SC_NBT_INT : SC_NBT_SHORT, &self->ticks_left);
    sc_field_int(codec, "Fuel", is_data(level) ? SC_NBT_INT : SC_NBT_BYTE, &self->fuel);
    if (is_data(level)) {
        sc_field_int(codec, "total_brew_time", SC_NBT_INT, &self->total_ticks);
        sc_field_int(codec, "total_fuel", SC_NBT_INT, &self->total_fuel);
        sc_field_float(codec, "speed_multiplier", &self->speed);
    }
    if (!codec->is_snapshot)
        return;
    sc_field_int(codec, "simctl:shown", SC_NBT_INT, &self->shown);
    sc_stack begun = sc_stack_of(self->ingredient, self->ticks_left > 0);
    sc_field_stack(codec, "simctl:ingredient", &begun);
    if (begun.count)
        self->ingredient = begun.item;
}

const sc_block_rules sc_brewing_stand_rules = {.affect_neighbours_after_removal =
                                                   sc_container_removed,
                                               .analog_output = sc_container_analog_output,
                                               .use = sc_open_screen,
                                               .block_entity_init = start,
                                               .block_entity_fields = fields,
                                               .block_entity_tick = block_entity_tick,
                                               .pre_remove_side_effects = sc_container_ending};
