#include "sim/level/attached_entities.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/broadcasts.h"
#include "sim/level/reads.h"
#include "sim/world/suffocation.h"

// A frame or a painting is a sixteenth of a block thick, and lies against the side of its block.
#define THICKNESS 0.0625
#define FRAME_SIZE 0.75

// The height of a leash knot within its block, and how far a cushion may be above its support.
#define KNOT_HEIGHT 0.375
#define CUSHION_GAP 0.015625

enum { MAX_PAINTING_SIZE = 16 };

// Returns where a frame or a painting is, from the centre of its block. A painting of even size
// reaches further up, and further to the right as one looks at it.
static sc_vec offset_of(const sc_attached_state *state) {
    sc_vec offset = sc_vec_toward(state->facing, THICKNESS / 2 - 0.5);
    if (state->width > 0 && state->width % 2 == 0)
        offset = sc_vec_add(offset, sc_vec_toward(sc_anticlockwise(state->facing), 0.5));
    if (state->height > 0 && state->height % 2 == 0)
        offset.y += 0.5;
    return offset;
}

static sc_box flat_box(const sc_attached_state *state, double width, double height) {
    sc_vec size = sc_vec_of(width, height, width);
    size.at[sc_axis_of(state->facing)] = THICKNESS;
    return sc_box_grow(sc_box_move((sc_box){0}, state->centre), size.x / 2, size.y / 2, size.z / 2);
}

// A painting's centre may lie outside its own block. So a position that is exactly the centre for
// some block stands for that block, and any other for the block that it is in.
static void fit_flat(sc_entity *entity, sc_attached_state *state) {
    sc_vec offset = offset_of(state);
    state->pos = sc_pos_at(sc_vec_subtract(state->asked, offset));
    state->centre = sc_vec_add(sc_centre_of(state->pos), offset);
    if (sc_vec_length_squared(sc_vec_subtract(state->centre, state->asked)) > SC_EPSILON) {
        state->pos = sc_pos_at(state->asked);
        state->centre = sc_vec_add(sc_centre_of(state->pos), offset);
    }
    if (entity->kind == SC_KIND_ITEM_FRAME) {
        bool holds_map = state->item.components &&
                         sc_component(&entity->level->server->components, state->item, "map_id");
        entity->box = flat_box(state, holds_map ? 1 : FRAME_SIZE, holds_map ? 1 : FRAME_SIZE);
        return;
    }
    // A painting of unknown size stays where it was put.
    if (state->width == 0)
        state->centre = state->asked;
    entity->box = flat_box(state, MAX(state->width, 1), MAX(state->height, 1));
}

void sc_fit_attached(sc_entity *entity) {
    sc_attached_state *state = sc_as_attached(entity);
    if (sc_vec_length_squared(sc_vec_subtract(entity->pos, state->centre)) > 0)
        state->asked = entity->pos;
    if (entity->kind == SC_KIND_ITEM_FRAME || entity->kind == SC_KIND_PAINTING) {
        fit_flat(entity, state);
    } else {
        state->pos = sc_pos_at(entity->pos);
        state->centre = entity->pos;
        if (entity->kind == SC_KIND_LEASH_KNOT)
            state->centre =
                sc_vec_add(sc_bottom_centre_of(state->pos), sc_vec_of(0, KNOT_HEIGHT, 0));
        double half = entity->width / 2;
        entity->box =
            sc_box_move((sc_box){{-half, 0, -half}, {half, entity->height, half}}, state->centre);
    }
    entity->pos = state->centre;
}

void sc_set_facing(sc_entity *entity, sc_direction facing) {
    static const float yaws[] = {[SC_WEST] = 90, [SC_NORTH] = 180, [SC_EAST] = 270};
    sc_as_attached(entity)->facing = facing;
    entity->yaw = entity->old_yaw = yaws[facing];
    entity->pitch = sc_is_horizontal(facing) ? 0 : (float)(-90 * sc_sign_of(facing));
    sc_entity_set_pos(entity->level, entity, entity->pos);
}

void sc_set_painting_variant(sc_entity *painting, const char *id) {
    sc_attached_state *state = sc_as_attached(painting);
    sc_level *level = painting->level;
    state->variant = sc_keep_identifier(&painting->arena, id);
    state->width = state->height = 0;
    sc_doc doc;
    if (sc_identifier_valid(state->variant) &&
        sc_packs_has(level->server->packs, "painting_variant", id) &&
        sc_packs_read(level->server->packs, "painting_variant", id, &doc, &level->error)) {
        state->width = sc_doc_int(&doc, doc.root, "width", 1, MAX_PAINTING_SIZE);
        state->height = sc_doc_int(&doc, doc.root, "height", 1, MAX_PAINTING_SIZE);
    }
    sc_entity_set_pos(level, painting, painting->pos);
}

static bool touches_a_block(sc_level *level, const sc_entity *entity, sc_box box) {
    level->obstacles.count = 0;
    level->rules.block_obstacles(level, entity, box, SC_DIRECTIONS);
    return level->obstacles.count > 0;
}

// Frames may cross each other if they face different ways, and paintings may not.
static bool is_crowded(sc_level *level, const sc_entity *entity, sc_box box) {
    SC_EACH_ENTITY (other, level, box) {
        if (other == entity ||
            (other->kind != SC_KIND_ITEM_FRAME && other->kind != SC_KIND_PAINTING))
            continue;
        if (sc_as_attached(other)->facing == sc_as_attached(entity)->facing ||
            (entity->kind == SC_KIND_PAINTING && other->kind == SC_KIND_PAINTING))
            return true;
    }
    return false;
}

// The side of a repeater or a comparator holds one too.
static bool can_hold(sc_state state, sc_direction face) {
    bool is_diode =
        sc_family_of(state) == SC_FAMILY_REPEATER || sc_family_of(state) == SC_FAMILY_COMPARATOR;
    return sc_state_has(state, SC_IS_SOLID) || (is_diode && sc_is_horizontal(face));
}

static bool can_hang(sc_level *level, const sc_entity *entity) {
    const sc_attached_state *state = sc_as_attached(entity);
    sc_box box =
        entity->kind == SC_KIND_ITEM_FRAME ? flat_box(state, FRAME_SIZE, FRAME_SIZE) : entity->box;
    if (touches_a_block(level, entity, box))
        return false;
    sc_block_box wall = sc_blocks_in(
        sc_box_inflate(sc_box_move(box, sc_vec_toward(state->facing, -0.5)), -SC_EPSILON));
    SC_EACH_POS (pos, wall) {
        if (!can_hold(sc_get_block(level, pos), state->facing))
            return false;
    }
    return !is_crowded(level, entity, box);
}

static bool outline_touches(sc_state state, sc_pos pos, sc_box box) {
    sc_shape shape = sc_shapes[sc_state_outline[state]];
    sc_box bounds = sc_boxes[shape.first_box];
    for (int i = 1; i < shape.box_count; i++)
        bounds = sc_box_union(bounds, sc_boxes[shape.first_box + i]);
    return shape.box_count > 0 && sc_boxes_intersect(sc_box_move(bounds, sc_corner_of(pos)), box);
}

// A cushion needs any block's outline just under it, and must not be wholly inside blocks that
// suffocate.
static bool can_rest(sc_level *level, const sc_entity *cushion) {
    sc_box inside = sc_box_inflate(cushion->box, -SC_EPSILON), under = inside;
    under.max[SC_Y] = cushion->pos.y;
    under.min[SC_Y] = cushion->pos.y - CUSHION_GAP;
    bool is_supported = false, is_smothered = true;
    sc_block_box below = sc_blocks_in(sc_box_sweep(under, sc_vec_of(0, -0.125, 0))),
                 around = sc_blocks_in(inside);
    SC_EACH_POS (pos, below) {
        is_supported |= outline_touches(sc_get_block(level, pos), pos, under);
    }
    SC_EACH_POS (pos, around) {
        is_smothered &= sc_suffocates(&level->view, sc_get_block(level, pos));
    }
    return is_supported && !is_smothered;
}

bool sc_attached_survives(sc_level *level, const sc_entity *entity) {
    const sc_attached_state *state = sc_as_attached(entity);
    if (entity->kind == SC_KIND_LEASH_KNOT)
        return sc_tagged(&level->view, SC_TAG_FENCES, sc_get_block(level, state->pos));
    if (entity->kind == SC_KIND_CUSHION)
        return can_rest(level, entity);
    return state->is_fixed || can_hang(level, entity);
}

void sc_play_frame_sound(const sc_entity *frame, const char *action) {
    if (!frame->level->server->on_broadcast)
        return;
    g_autofree char *sound =
        g_strdup_printf("entity.%s.%s", sc_entity_types[frame->type].name, action);
    sc_entity_sound(frame, sound, 1, 1);
}
