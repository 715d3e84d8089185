// Which slots each container offers on each side, as the game's WorldlyContainer does, which items
// it accepts and gives up, and the transfers themselves.
//
// Unverified: no capture of the game checks transfers with furnaces, crafters, composters,
// jukeboxes or chiseled bookshelves. The evidence is this project's tests alone.
#include "sim/blocks/containers/transfer.h"

#include "sim/blocks/containers/brewing.h"
#include "sim/item/components.h"

// The slots of a furnace.
enum { INPUT_SLOT, FUEL_SLOT, OUTPUT_SLOT };

// The slots that can be reached through one side, in the order in which they are tried.
typedef struct {
    int first, count, step;
    int gap; // how many slots are left out before the last
} slot_range;

static int slot_at(slot_range range, int index) {
    return range.first + index * range.step + (index == range.count - 1 ? range.gap : 0);
}

static slot_range slots_for_side(const sc_container *container, sc_direction side) {
    int layers = sc_state_get(container->state, SC_PROPERTY_LEVEL);
    switch (side == SC_FROM_WITHIN ? SC_FAMILY_INERT : sc_family_of(container->state)) {
    case SC_FAMILY_FURNACE:
        if (side == SC_DOWN)
            return (slot_range){OUTPUT_SLOT, 2, -1, 0}; // the output, and then the fuel
        return (slot_range){side == SC_UP ? INPUT_SLOT : FUEL_SLOT, 1, 1, 0};
    case SC_FAMILY_COMPOSTER: {
        bool takes_items = side == SC_UP && layers < SC_COMPOSTER_FULL;
        bool gives_bone_meal = side == SC_DOWN && layers == SC_COMPOSTER_READY;
        return (slot_range){0, takes_items || gives_bone_meal ? 1 : 0, 1, 0};
    }
    case SC_FAMILY_BREWING_STAND:
        if (side == SC_UP)
            return (slot_range){SC_BREWING_INGREDIENT, 1, 1, 0};
        // After the bottles comes the ingredient from below, and the fuel from a side.
        return (slot_range){0, SC_BREWING_INGREDIENT + 1, 1, side != SC_DOWN};
    default: return (slot_range){0, container->size, 1, 0};
    }
}

// A crafter fills evenly: a slot that holds something refuses an item if a later slot is empty or
// holds fewer of the same.
static bool crafter_accepts(const sc_block_entity *crafter, int slot) {
    sc_stack own = crafter->slots[slot];
    if ((crafter->crafter.disabled_slots >> slot & 1) || own.count >= sc_max_stack_size(own))
        return false;
    for (int later = slot + 1; later < SC_GRID_SLOTS && own.count; later++) {
        sc_stack other = crafter->slots[later];
        if (!(crafter->crafter.disabled_slots >> later & 1) &&
            (!other.count || (other.count < own.count && sc_same_item_and_components(other, own))))
            return false;
    }
    return true;
}

bool sc_container_accepts(sc_container *container, int slot, sc_stack stack, sc_direction side) {
    const sc_item_info *item = &sc_items[stack.item];
    sc_level *level = container->level;
    sc_stack own = *sc_slot(container, slot);
    switch (sc_family_of(container->state)) {
    case SC_FAMILY_FURNACE:
        return slot == INPUT_SLOT ||
               (slot == FUEL_SLOT &&
                (sc_is_fuel(&level->server->components, stack) ||
                 (stack.item == SC_ITEM_BUCKET && own.item != SC_ITEM_BUCKET)));
    case SC_FAMILY_COMPOSTER:
        return side == SC_UP && sc_is_compostable(&level->server->components, stack);
    case SC_FAMILY_CRAFTER: return crafter_accepts(container->owners[0], slot);
    case SC_FAMILY_JUKEBOX:
        return !own.count && sc_component(&level->server->components, stack, "jukebox_playable");
    case SC_FAMILY_CHISELED_BOOKSHELF: return !own.count && sc_is_shelved_book(level, stack);
    case SC_FAMILY_BREWING_STAND:
        return (slot >= SC_BREWING_INGREDIENT || !own.count) &&
               sc_fits_brewing_slot(level, container->pos, slot, stack);
    case SC_FAMILY_SHULKER_BOX:
        return sc_family_of(sc_default_state(item->block)) != SC_FAMILY_SHULKER_BOX;
    default: return true;
    }
}

static bool has_room(sc_container *container, sc_stack stack) {
    for (int slot = 0; slot < container->size; slot++) {
        sc_stack own = *sc_slot(container, slot);
        if (!own.count || (sc_same_item_and_components(own, stack) &&
                           own.count + stack.count <= sc_max_stack_size(own)))
            return true;
    }
    return false;
}

static bool is_taken_from_fuel_slot(sc_level *level, sc_item item) {
    if (!sc_view_has_change(&level->view, SC_FUEL_AND_COMPOST_ARE_DATA))
        return item == SC_ITEM_BUCKET || item == SC_ITEM_WATER_BUCKET;
    return item != SC_ITEM_AIR && sc_item_has_tag(level->server->packs, item,
                                                  "furnace_fuel_bottom_takeable", &level->error);
}

// A furnace gives only buckets from its fuel slot, and a brewing stand only bottles from its top
// one. Taking from a jukebox or a chiseled bookshelf has side effects, so those first check that
// the item will fit.
static bool can_take_from(sc_container *container, int slot, sc_container *taker) {
    sc_stack own = *sc_slot(container, slot);
    if (sc_family_of(container->state) == SC_FAMILY_FURNACE && slot == FUEL_SLOT)
        return is_taken_from_fuel_slot(container->level, own.item);
    if (sc_family_of(container->state) == SC_FAMILY_BREWING_STAND && slot == SC_BREWING_INGREDIENT)
        return own.item == SC_ITEM_GLASS_BOTTLE;
    bool checks_for_room = sc_family_of(container->state) == SC_FAMILY_JUKEBOX ||
                           sc_state_is(container->state, SC_BLOCK_CHISELED_BOOKSHELF);
    return own.count && (!checks_for_room || has_room(taker, own));
}

static bool is_empty(sc_container *container) {
    for (int slot = 0; slot < container->size; slot++)
        if (sc_slot(container, slot)->count)
            return false;
    return true;
}

static bool is_hopper(const sc_container *container) {
    return container && sc_family_of(container->state) == SC_FAMILY_HOPPER;
}

// Adds what fits in one slot, and returns the rest.
static sc_stack insert_at(const sc_container *from, sc_container *into, int slot, sc_stack stack) {
    sc_stack *own = sc_slot(into, slot);
    if (own->count &&
        (!sc_same_item_and_components(*own, stack) || own->count >= sc_max_stack_size(stack)))
        return stack;
    if (own->count)
        sc_touch_slot(into, stack);
    bool starts_cooldown = is_hopper(into) && is_empty(into);
    if (own->count)
        own->count += sc_stack_split(&stack, sc_max_stack_size(stack) - own->count).count;
    else
        sc_container_put(into, slot, sc_stack_split(&stack, stack.count));
    // An empty hopper that receives an item starts its cooldown. That is a tick shorter if the item
    // comes from a hopper and the receiver has already ticked in this game tick.
    if (starts_cooldown && into->owners[0]->hopper.cooldown <= SC_HOPPER_COOLDOWN_TICKS) {
        bool has_ticked =
            is_hopper(from) && into->owners[0]->ticked_at >= from->owners[0]->ticked_at;
        into->owners[0]->hopper.cooldown =
            has_ticked ? SC_HOPPER_COOLDOWN_TICKS - 1 : SC_HOPPER_COOLDOWN_TICKS;
    }
    sc_container_changed(into);
    return stack;
}

sc_stack sc_insert_stack(const sc_container *from, sc_container *into, sc_stack stack,
                         sc_direction side) {
    // The game first asks whether the container is empty, which can reach a chest's second half.
    if (into->owners[1] && G_UNLIKELY(into->owners[1]->has_loot_table))
        is_empty(into);
    slot_range slots = slots_for_side(into, side);
    for (int i = 0; i < slots.count && stack.count; i++) {
        int slot = slot_at(slots, i);
        if (sc_container_accepts(into, slot, stack, side))
            stack = insert_at(from, into, slot, stack);
        else
            sc_touch_slot(into, stack);
    }
    return stack;
}

// The item is out of its slot during the attempt, and is put back if that fails. Comparators may be
// updated in between, and so can detect an attempt that moves nothing.
static bool move_one(sc_container *from, int slot, sc_container *into, sc_direction side) {
    sc_stack before = *sc_slot(from, slot);
    sc_stack taken = sc_container_take(from, slot, 1);
    if (!sc_insert_stack(from, into, taken, side).count)
        return true;
    if (before.count == 1)
        sc_container_put(from, slot, before);
    else
        *sc_slot(from, slot) = before;
    return false;
}

bool sc_hopper_push_item(sc_container *from, sc_container *into, sc_direction side) {
    slot_range slots = slots_for_side(into, side);
    bool is_full = true;
    for (int i = 0; i < slots.count && is_full; i++) {
        sc_stack own = *sc_slot(into, slot_at(slots, i));
        is_full = own.count >= sc_max_stack_size(own);
    }
    for (int slot = 0; slot < from->size && !is_full; slot++) {
        if (sc_slot(from, slot)->count && move_one(from, slot, into, side)) {
            sc_container_changed(into);
            return true;
        }
    }
    return false;
}

bool sc_hopper_pick_up_item(sc_container *hopper, sc_entity *item) {
    sc_as_item(item)->stack =
        sc_insert_stack(NULL, hopper, sc_as_item(item)->stack, SC_FROM_WITHIN);
    if (item->live_chunk)
        sc_mark_chunk_dirty(hopper->level, item->live_chunk);
    if (!sc_as_item(item)->stack.count)
        sc_entity_discard(hopper->level, item);
    return item->is_removed;
}

bool sc_hopper_suck_in_items(sc_container *hopper, sc_vec middle) {
    sc_level *level = hopper->level;
    sc_vec over = sc_vec_add(middle, sc_vec_of(0, 1, 0));
    sc_container source = sc_container_near(level, sc_pos_at(over), over);
    slot_range slots = slots_for_side(&source, SC_DOWN);
    for (int i = 0; i < slots.count; i++) {
        int slot = slot_at(slots, i);
        if (can_take_from(&source, slot, hopper) &&
            move_one(&source, slot, hopper, SC_FROM_WITHIN)) {
            sc_container_changed(&source);
            return true;
        }
    }
    // A container above keeps item entities out. So does a full block, except from a hopper
    // minecart.
    if (source.size || (!hopper->vehicle && sc_state_has(source.state, SC_IS_FULL_CUBE) &&
                        !sc_tagged(&level->view, SC_TAG_DOES_NOT_BLOCK_HOPPERS, source.state)))
        return false;
    SC_EACH_ENTITY (entity, level, sc_hopper_pickup_box(middle)) {
        if (entity->kind == SC_KIND_ITEM && sc_hopper_pick_up_item(hopper, entity))
            return true;
    }
    return false;
}
