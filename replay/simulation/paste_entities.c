// The game turns only an entity's yaw, and the side that a frame or a painting faces. A structure
// block does just that. Any other placing also turns or moves the entity's motion, its passengers
// and the places that it remembers, so that a turned build goes on as it would have.
//
// Unverified: no capture has a turned entity.
#include "replay/simulation/paste_entities.h"

#include "sim/data/upgrades/steps.h"
#include "sim/level/attached_entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/living/living.h"

// Where an entity keeps the position of a block.
static const char *const remembered_places[] = {"leash",
                                                "home_pos",
                                                "sleeping_pos",
                                                "hive_pos",
                                                "flower_pos",
                                                "anchor_pos",
                                                "bound_pos",
                                                "beam_target",
                                                "patrol_target",
                                                "wander_target",
                                                "Brain.memories.*.value.pos"};

typedef struct {
    sc_arena *arena;
    sc_paste_options options;
    bool knows_origin;
    sc_pos origin; // where the build's lowest corner was, in the coordinates of the entity's NBT
} mover;

static bool is_within_world(sc_vec point) {
    return fabs(point.x) <= SC_MAX_BLOCK_COORDINATE && fabs(point.y) <= SC_MAX_BLOCK_COORDINATE &&
           fabs(point.z) <= SC_MAX_BLOCK_COORDINATE;
}

static void move_place(sc_nbt *tag, void *context) {
    const mover *self = context;
    sc_vec point;
    if (!sc_nbt_numbers(tag, point.at, 3) || !is_within_world(point))
        return;
    sc_pos pos = sc_pasted_pos(self->options, sc_pos_subtract(sc_pos_at(point), self->origin));
    sc_replace_value(tag, sc_nbt_new_array(self->arena, SC_NBT_INT_ARRAY,
                                           (const int64_t[]){pos.x, pos.y, pos.z}, 3));
}

// Turns a vector whose x and z are two numbers in NBT.
static void turn_vector(const mover *self, sc_nbt *x, sc_nbt *z) {
    if (!sc_nbt_is_number(x) || !sc_nbt_is_number(z))
        return;
    sc_vec turned =
        sc_transform_vector(self->options.turn, sc_vec_of(sc_nbt_number(x), 0, sc_nbt_number(z)));
    sc_replace_value(x, sc_nbt_new_number(self->arena, x->type, turned.x));
    sc_replace_value(z, sc_nbt_new_number(self->arena, z->type, turned.z));
}

static void turn_fields(const mover *self, sc_nbt *data) {
    sc_nbt *motion = sc_nbt_get_to_edit(data, "Motion", SC_NBT_LIST),
           *face = sc_nbt_get_to_edit(data, "AttachFace", SC_NBT_BYTE);
    if (motion && motion->count == 3)
        turn_vector(self, motion->first, motion->first->next->next);
    turn_vector(self, sc_nbt_child_to_edit(data, "PushX"), sc_nbt_child_to_edit(data, "PushZ"));
    if (face)
        face->integer = sc_transform_direction(self->options.turn,
                                               (sc_direction)ABS(face->integer % SC_DIRECTIONS));
}

// Each entity gets a new UUID, so that a build can be placed twice.
static void prepare(mover *self, sc_nbt *data) {
    sc_take_key(data, "UUID");
    if (!self->options.is_by_structure_block && sc_is_turned(self->options.turn))
        turn_fields(self, data);
    for (size_t i = 0; i < G_N_ELEMENTS(remembered_places) && self->knows_origin; i++)
        sc_visit_path(self->arena, data, remembered_places[i], move_place, self);
    SC_NBT_EACH_TO_EDIT (passenger, sc_nbt_get_to_edit(data, "Passengers", SC_NBT_LIST)) {
        prepare(self, passenger);
    }
}

static void turn_yaw(sc_entity *entity, sc_paste_options options) {
    entity->yaw = sc_transform_yaw(options.turn, entity->yaw);
    if (!sc_is_turned(options.turn))
        return;
    entity->old_yaw = entity->yaw;
    if (entity->living)
        entity->living->head_yaw = entity->living->body_yaw = entity->yaw;
    for (size_t i = 0; i < entity->passengers.count && !options.is_by_structure_block; i++)
        turn_yaw(sc_passenger_of(entity, i), options);
}

// A frame's "Facing" counts the six directions, and a painting's "facing" counts quarter turns from
// south.
static void turn_facing(sc_arena *arena, sc_nbt *data, sc_entity_kind kind, sc_transform turn) {
    if (kind == SC_KIND_ITEM_FRAME) {
        sc_direction side = (sc_direction)ABS(sc_nbt_integer(data, "Facing", 0) % SC_DIRECTIONS);
        sc_nbt_set(data, "Facing",
                   sc_nbt_new_integer(arena, SC_NBT_BYTE, sc_transform_direction(turn, side)));
        return;
    }
    int turns = (int)ABS(sc_nbt_integer(data, "facing", 0) % 4);
    sc_direction side = sc_transform_direction(turn, sc_horizontal(turns + 2));
    for (turns = 0; sc_horizontal(turns + 2) != side; turns++)
        continue;
    sc_nbt_set(data, "facing", sc_nbt_new_integer(arena, SC_NBT_BYTE, turns));
}

// WorldEdit gives a hanging entity the corner of its block, which would turn into another block's.
static bool is_block_corner(sc_vec pos) {
    return sc_vec_length_squared(sc_vec_subtract(pos, sc_corner_of(sc_pos_at(pos)))) == 0;
}

// A painting of even width reaches further to one side of its block. If only that block is known,
// the block of its mirror image is the next one.
static void shift_mirrored_painting(sc_level *level, sc_entity *painting) {
    const sc_attached_state *state = sc_as_attached(painting);
    if (state->width > 0 && state->width % 2 == 0)
        sc_entity_set_pos(level, painting,
                          sc_centre_of(sc_step(state->pos, sc_clockwise(state->facing))));
}

void sc_paste_entity(sc_level *level, sc_arena *arena, sc_nbt *data, sc_vec pos,
                     sc_paste_options options) {
    sc_vec saved = {0};
    mover self = {.arena = arena, .options = options};
    self.knows_origin = !options.is_by_structure_block &&
                        sc_nbt_numbers(sc_nbt_child(data, "Pos"), saved.at, 3) &&
                        is_within_world(saved);
    if (self.knows_origin)
        self.origin = sc_pos_at(sc_vec_add(sc_vec_subtract(saved, pos), sc_vec_of(0.5, 0.5, 0.5)));
    prepare(&self, data);
    int type = sc_entity_type_find(sc_nbt_text(data, "id", ""));
    sc_entity_kind kind = sc_entity_types[type < 0 ? SC_ENTITY_MARKER : type].kind;
    bool is_flat = kind == SC_KIND_ITEM_FRAME || kind == SC_KIND_PAINTING;
    bool has_only_block = (is_flat || kind == SC_KIND_LEASH_KNOT) && is_block_corner(pos);
    if (is_flat)
        turn_facing(arena, data, kind, options.turn);
    if (has_only_block)
        pos = sc_centre_of(sc_pos_at(pos));
    pos = sc_vec_add(sc_transform_point(options.turn, pos), sc_corner_of(options.at));
    sc_entity *entity = sc_entity_load(level, data, &(sc_entity_load_options){.pos = &pos});
    if (entity && !is_flat)
        turn_yaw(entity, options);
    if (entity && kind == SC_KIND_PAINTING && has_only_block && options.turn.mirror)
        shift_mirrored_painting(level, entity);
}
