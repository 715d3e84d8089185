#include "sim/blocks/interaction/placement.h"

#include "sim/blocks/containers/containers.h"

enum { TOP_SLAB, BOTTOM_SLAB, DOUBLE_SLAB };

static void order_by_sight(float yaw, float pitch, sc_direction *order) {
    float down = pitch * SC_RADIANS_PER_DEGREE, turn = -yaw * SC_RADIANS_PER_DEGREE;
    float x = fabsf(sc_sin(turn)), y = fabsf(sc_sin(down)), z = fabsf(sc_cos(turn)),
          level = sc_cos(down);
    sc_direction along_x = sc_sin(turn) > 0 ? SC_EAST : SC_WEST,
                 along_z = sc_cos(turn) > 0 ? SC_SOUTH : SC_NORTH;
    // The vertical goes before, between or after the two level ways.
    int rank = y > MAX(x, z) * level ? 0 : MIN(x, z) * level > y ? 2 : 1;
    order[rank] = sc_sin(down) < 0 ? SC_UP : SC_DOWN;
    order[rank == 0] = x > z ? along_x : along_z;
    order[rank == 2 ? 1 : 2] = x > z ? along_z : along_x;
    for (int i = 0; i < 3; i++)
        order[SC_DIRECTIONS - 1 - i] = sc_opposite(order[i]);
}

// The property that counts how many of a thing share the block.
static const sc_block_property *amount_of(sc_state state) {
    static const sc_property amounts[] = {SC_PROPERTY_CANDLES,       SC_PROPERTY_PICKLES,
                                          SC_PROPERTY_EGGS,          SC_PROPERTY_LAYERS,
                                          SC_PROPERTY_FLOWER_AMOUNT, SC_PROPERTY_SEGMENT_AMOUNT};
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (sc_has_property(state, amounts[i]))
            return sc_state_property(state, amounts[i]);
    return NULL;
}

// What the block there becomes with one more of itself. Air if it takes no more.
static sc_state added_to(const sc_placing *placing) {
    const sc_click *click = placing->click;
    sc_state old = placing->old;
    const sc_block_property *amount = amount_of(old);
    if (amount) {
        int count = sc_state_get(old, amount->property) + 1;
        bool is_allowed = sc_state_is(old, SC_BLOCK_SNOW)
                              ? !placing->is_in_clicked_block || click->face == SC_UP
                              : !click->is_sneaking;
        return is_allowed && count < amount->value_count
                   ? sc_state_with(old, amount->property, count)
                   : SC_AIR;
    }
    int type = sc_state_get(old, SC_PROPERTY_TYPE);
    if (!sc_tagged(&placing->level->view, SC_TAG_SLABS, old) || type == DOUBLE_SLAB)
        return SC_AIR;
    bool is_above_middle =
        sc_is_horizontal(click->face) ? click->cursor.y > 0.5 : click->face == SC_UP;
    bool fills_gap = !placing->is_in_clicked_block || is_above_middle == (type == BOTTOM_SLAB);
    return fills_gap ? sc_state_with_flag(sc_state_with(old, SC_PROPERTY_TYPE, DOUBLE_SLAB),
                                          SC_PROPERTY_WATERLOGGED, false)
                     : SC_AIR;
}

static bool has_room(const sc_placing *placing, sc_item item) {
    sc_state old = placing->old;
    if (sc_state_info(old)->item == item)
        return added_to(placing) != SC_AIR || sc_family_of(old) == SC_FAMILY_VINE ||
               sc_family_of(old) == SC_FAMILY_MULTIFACE;
    return sc_state_has(old, SC_IS_REPLACEABLE) && sc_state_get(old, SC_PROPERTY_LAYERS) == 0;
}

static bool is_obstructed(sc_level *level, sc_pos pos, sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < shape.box_count; i++) {
        SC_EACH_ENTITY (
            entity, level,
            sc_box_inflate(sc_box_move(sc_boxes[shape.first_box + i], sc_corner_of(pos)),
                           -SC_EPSILON)) {
            if (entity->kind != SC_KIND_ITEM && entity->kind != SC_KIND_FIREBALL &&
                entity->kind != SC_KIND_THROWN &&
                (entity->kind < SC_KIND_STILL || entity->player) && !sc_entity_is_ghostly(entity))
                return true;
        }
    }
    return false;
}

static void give_contents(sc_level *level, sc_block_entity *entity, sc_stack stack) {
    const sc_nbt *data = sc_stack_component(&level->server->components, stack, "block_entity_data"),
                 *name = sc_stack_component(&level->server->components, stack, "custom_name");
    sc_arena arena = {0};
    sc_nbt *tag = sc_block_entity_save(level, entity, &arena, false);
    sc_nbt_merge(&arena, tag, data && data->type == SC_NBT_COMPOUND ? data : NULL);
    if (name)
        sc_nbt_set(tag, "CustomName", sc_nbt_copy(&arena, name));
    sc_block_entity_load(level, entity, tag, false);
    sc_arena_free(&arena);
    if (sc_block_slot_count(entity->state))
        sc_contents_from_nbt(&level->server->components,
                             sc_stack_component(&level->server->components, stack, "container"),
                             entity->slots, &level->error);
}

bool sc_place_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack) {
    if (is_obstructed(level, pos, state) || !sc_set_block(level, pos, state, SC_TELL_NEIGHBOURS))
        return false;
    sc_state placed = sc_get_block(level, pos);
    if (!sc_same_block(placed, state))
        return true;
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (entity && stack.components)
        give_contents(level, entity, stack);
    if (entity)
        sc_block_entity_changed(level, entity);
    if (sc_rules_of(level, placed)->set_placed_by &&
        sc_same_block(sc_get_block(level, pos), placed))
        sc_rules_of(level, placed)->set_placed_by(level, pos, placed);
    return true;
}

// An item with a form for walls tries the sides in the order that the click favours them.
static sc_state choose_form(const sc_placing *placing, const sc_item_info *item) {
    sc_state upright = sc_state_for_placing(placing, item->block);
    if (!item->wall_block)
        return upright;
    sc_state on_wall = sc_state_for_placing(placing, item->wall_block);
    sc_direction support = sc_tagged(&placing->level->view, SC_TAG_CEILING_HANGING_SIGNS,
                                     sc_default_state(item->block))
                               ? SC_UP
                               : SC_DOWN;
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction side = placing->looking[i];
        sc_state state = side == support ? upright : sc_is_horizontal(side) ? on_wall : SC_AIR;
        if (state != SC_AIR)
            return state;
    }
    return SC_AIR;
}

bool sc_place_held(sc_level *level, const sc_click *click) {
    sc_stack stack = *sc_held(click);
    sc_placing placing = {level, click, click->pos, sc_get_block(level, click->pos),
                          true,  {0},   SC_DOWN};
    order_by_sight(click->yaw, click->pitch, placing.looking);
    placing.nearest = placing.looking[0];
    if (!has_room(&placing, stack.item)) {
        placing.pos = sc_step(click->pos, click->face);
        placing.old = sc_get_block(level, placing.pos);
        placing.is_in_clicked_block = false;
        sc_direction carried = sc_opposite(click->face);
        for (int i = 0; i == 0 || carried != sc_opposite(click->face); i++) {
            sc_direction displaced = placing.looking[i];
            placing.looking[i] = carried;
            carried = displaced;
        }
        if (!has_room(&placing, stack.item))
            return false;
    }
    sc_state more = sc_state_info(placing.old)->item == stack.item ? added_to(&placing) : SC_AIR;
    sc_state state = more != SC_AIR ? more : choose_form(&placing, &sc_items[stack.item]);
    return state != SC_AIR && sc_place_item(level, placing.pos, state, stack);
}
