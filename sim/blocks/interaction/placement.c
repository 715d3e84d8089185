// A block goes into the clicked block if that can be replaced or can take one more of it, as a slab
// can. Otherwise it goes beside the clicked face. placement_state.c chooses its state.
//
// Unverified: no capture of the game checks placing by hand. The evidence is this project's tests
// alone.
#include "sim/blocks/interaction/placement.h"

#include "sim/blocks/containers/containers.h"

// The values of a slab's `type`.
enum { TOP_SLAB, BOTTOM_SLAB, DOUBLE_SLAB };

// Sorts the six directions by how near they are to the line of sight, as the game's
// orderedByNearest does. The last three are the opposites of the first three, in reverse.
static void order_by_sight(float yaw, float pitch, sc_direction *order) {
    float down = pitch * SC_RADIANS_PER_DEGREE, turn = -yaw * SC_RADIANS_PER_DEGREE;
    float x = fabsf(sc_sin(turn)), y = fabsf(sc_sin(down)), z = fabsf(sc_cos(turn)),
          horizontal = sc_cos(down);
    sc_direction along_x = sc_sin(turn) > 0 ? SC_EAST : SC_WEST,
                 along_z = sc_cos(turn) > 0 ? SC_SOUTH : SC_NORTH;
    sc_direction vertical = sc_sin(down) < 0 ? SC_UP : SC_DOWN;
    sc_direction major = x > z ? along_x : along_z, minor = x > z ? along_z : along_x;
    // The vertical direction goes before, after or between the two horizontal ones.
    if (y > MAX(x, z) * horizontal) {
        order[0] = vertical;
        order[1] = major;
        order[2] = minor;
    } else if (MIN(x, z) * horizontal > y) {
        order[0] = major;
        order[1] = minor;
        order[2] = vertical;
    } else {
        order[0] = major;
        order[1] = vertical;
        order[2] = minor;
    }
    for (int i = 0; i < 3; i++)
        order[SC_DIRECTIONS - 1 - i] = sc_opposite(order[i]);
}

// Returns the property that counts how many candles, eggs or the like share the block, or NULL.
static const sc_block_property *amount_of(sc_state state) {
    static const sc_property amounts[] = {SC_PROPERTY_CANDLES,       SC_PROPERTY_PICKLES,
                                          SC_PROPERTY_EGGS,          SC_PROPERTY_LAYERS,
                                          SC_PROPERTY_FLOWER_AMOUNT, SC_PROPERTY_SEGMENT_AMOUNT};
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (sc_has_property(state, amounts[i]))
            return sc_state_property(state, amounts[i]);
    return NULL;
}

// Returns what the block there becomes with one more of its own item, or air if it takes no more.
static sc_state added_to(const sc_place_context *context) {
    const sc_click *click = context->click;
    sc_state old = context->old;
    const sc_block_property *amount = amount_of(old);
    if (amount) {
        int count = sc_state_get(old, amount->property) + 1;
        bool is_allowed = sc_state_is(old, SC_BLOCK_SNOW)
                              ? !context->is_in_clicked_block || click->face == SC_UP
                              : !click->is_sneaking;
        return is_allowed && count < amount->value_count
                   ? sc_state_with(old, amount->property, count)
                   : SC_AIR;
    }
    int type = sc_state_get(old, SC_PROPERTY_TYPE);
    if (!sc_tagged(&context->level->view, SC_TAG_SLABS, old) || type == DOUBLE_SLAB)
        return SC_AIR;
    bool is_above_middle =
        sc_is_horizontal(click->face) ? click->cursor.y > 0.5 : click->face == SC_UP;
    bool fills_gap = !context->is_in_clicked_block || is_above_middle == (type == BOTTOM_SLAB);
    return fills_gap ? sc_state_with_flag(sc_state_with(old, SC_PROPERTY_TYPE, DOUBLE_SLAB),
                                          SC_PROPERTY_WATERLOGGED, false)
                     : SC_AIR;
}

// Of snow, only a single layer can be replaced by another block.
static bool has_room(const sc_place_context *context, sc_item item) {
    sc_state old = context->old;
    if (sc_state_info(old)->item == item)
        return added_to(context) != SC_AIR || sc_family_of(old) == SC_FAMILY_VINE ||
               sc_family_of(old) == SC_FAMILY_MULTIFACE;
    return sc_state_has(old, SC_IS_REPLACEABLE) && sc_state_get(old, SC_PROPERTY_LAYERS) == 0;
}

static bool is_obstructed(sc_level *level, sc_pos pos, sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < shape.box_count; i++) {
        sc_box box = sc_box_move(sc_boxes[shape.first_box + i], sc_corner_of(pos));
        SC_EACH_ENTITY (entity, level, sc_box_inflate(box, -SC_EPSILON)) {
            if (sc_blocks_building(entity))
                return true;
        }
    }
    return false;
}

// Copies the stack's block_entity_data, custom_name and container components into the block entity.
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
    if (is_obstructed(level, pos, state) || !sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS))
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

// Some items, such as torches and signs, have a second block for walls. The first side in the
// click's order that suits either block decides between them.
static sc_state choose_form(const sc_place_context *context, const sc_item_info *item) {
    sc_state upright = sc_state_for_placement(context, item->block);
    if (!item->wall_block)
        return upright;
    sc_state on_wall = sc_state_for_placement(context, item->wall_block);
    sc_direction support = sc_tagged(&context->level->view, SC_TAG_CEILING_HANGING_SIGNS,
                                     sc_default_state(item->block))
                               ? SC_UP
                               : SC_DOWN;
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction side = context->looking[i];
        if (side == support && upright != SC_AIR)
            return upright;
        if (sc_is_horizontal(side) && on_wall != SC_AIR)
            return on_wall;
    }
    return SC_AIR;
}

// Moves one of the six directions to the front, and keeps the order of the others.
static void move_to_front(sc_direction *order, sc_direction first) {
    int index = 0;
    while (order[index] != first)
        index++;
    for (; index > 0; index--)
        order[index] = order[index - 1];
    order[0] = first;
}

bool sc_place_held(sc_level *level, const sc_click *click) {
    sc_stack stack = *sc_held_stack(click);
    sc_place_context context = {.level = level,
                                .click = click,
                                .pos = click->pos,
                                .old = sc_get_block(level, click->pos),
                                .is_in_clicked_block = true};
    order_by_sight(click->yaw, click->pitch, context.looking);
    context.nearest = context.looking[0];
    if (!has_room(&context, stack.item)) {
        context.pos = sc_step(click->pos, click->face);
        context.old = sc_get_block(level, context.pos);
        context.is_in_clicked_block = false;
        move_to_front(context.looking, sc_opposite(click->face));
        if (!has_room(&context, stack.item))
            return false;
    }
    sc_state more = sc_state_info(context.old)->item == stack.item ? added_to(&context) : SC_AIR;
    sc_state state = more != SC_AIR ? more : choose_form(&context, &sc_items[stack.item]);
    return state != SC_AIR && sc_place_item(level, context.pos, state, stack);
}
