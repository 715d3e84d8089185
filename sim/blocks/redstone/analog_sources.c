// Blocks whose main part in a machine is what a comparator reads from them.
#include "sim/blocks/fire/fire.h"
#include "sim/blocks/growth/growth.h"
#include "sim/explosion/explosion.h"

enum { CAKE_SLICES = 7, FULL_CAULDRON = 3, ANCHOR_CHARGES = 4 };

static int read_gauge(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_LAVA_CAULDRON: return FULL_CAULDRON;
    case SC_BLOCK_WATER_CAULDRON:
    case SC_BLOCK_POWDER_SNOW_CAULDRON: return sc_state_get(state, SC_PROPERTY_LEVEL) + 1;
    case SC_BLOCK_END_PORTAL_FRAME:
        return sc_state_test(state, SC_PROPERTY_EYE) ? SC_FULL_POWER : 0;
    case SC_BLOCK_RESPAWN_ANCHOR:
        return sc_state_get(state, SC_PROPERTY_CHARGES) * SC_FULL_POWER / ANCHOR_CHARGES;
    case SC_BLOCK_BEEHIVE:
    case SC_BLOCK_BEE_NEST: return sc_state_get(state, SC_PROPERTY_HONEY_LEVEL);
    default: return sc_state_get(state, SC_PROPERTY_COPPER_GOLEM_POSE) + 1;
    }
}

// Where it does not work, a charged anchor explodes.
static bool use_anchor(sc_level *level, const sc_click *click, sc_state state) {
    int charges = sc_state_get(state, SC_PROPERTY_CHARGES);
    if (sc_held(click)->item == SC_ITEM_GLOWSTONE && charges < ANCHOR_CHARGES) {
        sc_stack_split(sc_held(click), click->hand->is_survival);
        return sc_set_block(level, click->pos,
                            sc_state_with(state, SC_PROPERTY_CHARGES, charges + 1),
                            SC_TELL_NEIGHBOURS);
    }
    if (charges == 0 || level->view.dimension.anchors_work)
        return charges > 0;
    bool is_wet = false;
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++) {
        sc_pos next = sc_step(click->pos, side);
        sc_fluid fluid = sc_state_fluid[sc_get_block(level, next)];
        // Water at its side counts if it would flow in.
        is_wet |= fluid.kind == SC_WATER &&
                  (side == SC_UP || fluid.source ||
                   (fluid.amount >= 2 &&
                    sc_state_fluid[sc_get_beside(level, next, SC_DOWN)].kind != SC_WATER));
    }
    sc_remove_block(level, click->pos);
    sc_explode(level, (sc_blast){.center = sc_middle_of(click->pos),
                                 .radius = 5,
                                 .is_under_water = is_wet,
                                 .decay_rule = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
                                 .makes_fire = true});
    return true;
}

static bool use_gauge(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held(click)->item;
    if (sc_state_is(state, SC_BLOCK_RESPAWN_ANCHOR))
        return use_anchor(level, click, state);
    if (sc_state_is(state, SC_BLOCK_END_PORTAL_FRAME) && item == SC_ITEM_ENDER_EYE) {
        sc_stack_split(sc_held(click),
                       sc_insert_eye(level, click->pos, state) && click->hand->is_survival);
        return true;
    }
    if (sc_has_property(state, SC_PROPERTY_COPPER_GOLEM_POSE) &&
        !strstr(sc_items[item].name, "_axe") && item != SC_ITEM_HONEYCOMB)
        return sc_set_block(
            level, click->pos,
            sc_state_with(state, SC_PROPERTY_COPPER_GOLEM_POSE,
                          (sc_state_get(state, SC_PROPERTY_COPPER_GOLEM_POSE) + 1) % 4),
            SC_TELL_NEIGHBOURS);
    bool might_act =
        (item && !sc_items[item].block && !sc_has_property(state, SC_PROPERTY_COPPER_GOLEM_POSE)) ||
        item == SC_ITEM_POWDER_SNOW_BUCKET;
    return might_act && sc_open_screen(level, click, state);
}

static void gauge_touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (sc_state_is(state, SC_BLOCK_LAVA_CAULDRON) &&
        sc_boxes_meet(entity->box, sc_column_box(pos, 12, 4, 15)))
        sc_entity_hurt(level, entity, 4, SC_DAMAGE_FIRE);
}

static void gauge_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    if (codec->is_reading && sc_nbt_children(sc_nbt_child(codec->tag, "bees")))
        level->server->has_mobs = true;
}

static bool cake_survives(sc_view *view, sc_pos pos, sc_state state) {
    return sc_state_has(sc_view_beside(view, pos, SC_DOWN), SC_IS_SOLID);
}

static sc_state update_cake_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN || cake_survives(view, change.pos, change.state) ? change.state
                                                                                     : SC_AIR;
}

static int read_cake(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return (CAKE_SLICES - sc_state_get(state, SC_PROPERTY_BITES)) * 2;
}

// Outside creative mode it depends on hunger, which a hand does not have.
static bool eat(sc_level *level, const sc_click *click, sc_state state) {
    int bites = sc_state_get(state, SC_PROPERTY_BITES) + 1;
    if (click->hand->is_survival || sc_held(click)->count || !sc_state_is(state, SC_BLOCK_CAKE))
        return sc_open_screen(level, click, state);
    return sc_set_block(level, click->pos,
                        bites < CAKE_SLICES ? sc_state_with(state, SC_PROPERTY_BITES, bites)
                                            : SC_AIR,
                        SC_TELL_NEIGHBOURS);
}

static int read_lectern(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *lectern = sc_block_entity_at(level, pos);
    sc_stack book = lectern->slots[0];
    const sc_nbt *content = sc_stack_component(&level->server->components, book,
                                               book.item == SC_ITEM_WRITTEN_BOOK
                                                   ? "written_book_content"
                                                   : "writable_book_content"),
                 *pages = sc_nbt_child(content, "pages");
    int32_t last = pages ? (int32_t)pages->count - 1 : 0;
    float progress = last > 0 ? (float)CLAMP(lectern->page, 0, last) / (float)last : 1;
    return sc_state_test(state, SC_PROPERTY_HAS_BOOK) ? sc_floor(progress * 14) + (book.count > 0)
                                                      : 0;
}

static void tick_lectern(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_switched(state, false), SC_TELL_NEIGHBOURS);
    sc_update_neighbours(level, sc_below(pos), SC_BLOCK_LECTERN);
}

static void lectern_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_is_on(old))
        sc_update_neighbours(level, sc_below(pos), SC_BLOCK_LECTERN);
}

static void lectern_fields(sc_level *level, const sc_codec *codec, sc_block_entity *lectern) {
    sc_field_stack(codec, "Book", lectern->slots);
    if (lectern->slots[0].count)
        sc_field_int(codec, "Page", SC_NBT_INT, &lectern->page);
}

static void drop_book(sc_level *level, sc_block_entity *lectern) {
    sc_vec at = sc_vec_add(sc_floor_of(sc_above(lectern->pos)),
                           sc_vec_toward(sc_facing(lectern->state), 0.25));
    if (lectern->slots[0].count && sc_state_test(lectern->state, SC_PROPERTY_HAS_BOOK))
        sc_as_item(sc_spawn_item(level, at, lectern->slots[0]))->pickup_delay = 10;
}

const sc_block_rules sc_analog_source_rules = {.tick = sc_catch_drip,
                                               .analog = read_gauge,
                                               .use = use_gauge,
                                               .touched = gauge_touched,
                                               .fields = gauge_fields};
const sc_block_rules sc_cake_rules = {.update_shape = update_cake_shape,
                                      .can_survive = cake_survives,
                                      .analog = read_cake,
                                      .use = eat};
const sc_block_rules sc_lectern_rules = {.removed = lectern_removed,
                                         .tick = tick_lectern,
                                         .analog = read_lectern,
                                         .use = sc_open_screen,
                                         .fields = lectern_fields,
                                         .ending = drop_book};
