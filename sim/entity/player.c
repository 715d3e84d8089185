#include "sim/entity/player.h"

#include "sim/blocks/pistons/moving_piston.h"
#include "sim/entity/kinds.h"
#include "sim/entity/living/living.h"
#include "sim/entity/move.h"
#include "sim/level/players.h"
#include "sim/level/reads.h"
#include "sim/movement/mover.h"

static uint16_t block_at(void *player, int32_t x, int32_t y, int32_t z) {
    return sc_get_block(((sc_entity *)player)->level, (sc_pos){x, y, z});
}

// Gives the mover the obstacles that block states do not tell it of: solid entities and moving
// blocks. Returns how many there are, even if that is more than `capacity`.
static size_t other_boxes(void *context, sc_aabb area, sc_aabb *boxes, size_t capacity) {
    const sc_entity *player = context;
    sc_level *level = player->level;
    sc_box box = {{area.min.x, area.min.y, area.min.z}, {area.max.x, area.max.y, area.max.z}};
    level->obstacles.count = 0;
    sc_add_entity_obstacles(level, player, box);
    sc_block_box around = sc_block_box_grow(sc_blocks_in(box), 1);
    SC_EACH_POS (pos, around) {
        if (sc_family_of(sc_get_block(level, pos)) == SC_FAMILY_MOVING_PISTON &&
            sc_moving_piston_at(level, pos))
            sc_moving_block_obstacles(sc_moving_piston_at(level, pos), SC_DIRECTIONS,
                                      &level->obstacles);
    }
    for (size_t i = 0; i < MIN(level->obstacles.count, capacity); i++) {
        const sc_box *each = &level->obstacles.items[i].box;
        boxes[i] = (sc_aabb){{each->min[0], each->min[1], each->min[2]},
                             {each->max[0], each->max[1], each->max[2]}};
    }
    return level->obstacles.count;
}

// Gives the entity the height of the mover's pose.
static void update_height(sc_entity *entity) {
    sc_aabb box = sc_mover_box(&entity->player->mover, entity->player->options.edition);
    entity->height = (float)(box.max.y - box.min.y);
}

void sc_step_player(sc_entity *entity) {
    sc_level *level = entity->level;
    sc_player *player = entity->player;
    sc_emit_trace_event(level, SC_DID_ENTITY, sc_pos_at(entity->pos), SC_ENTITY_PLAYER, entity->id);
    // Pistons, explosions and commands may have moved the entity since its last step.
    player->mover.position = sc_xyz_from(entity->pos);
    player->mover.velocity = sc_xyz_from(entity->velocity);
    player->options.has_fast_lava = level->view.dimension.fast_lava;
    sc_move_input input = {
        .keys = player->keys, .yaw = entity->yaw, .pitch = entity->pitch, .report = player->report};
    player->last = sc_mover_step_with_tags(
        level->view.tags, &player->mover, &input, &player->options,
        &(sc_move_world){.context = entity, .block = block_at, .boxes = other_boxes});
    player->report = (sc_move_report){0};
    entity->old_pos = entity->pos;
    entity->is_on_ground = player->mover.is_on_ground;
    update_height(entity);
    sc_entity_set_pos(level, entity, sc_vec_from(player->mover.position));
    entity->collision.path =
        (sc_path){entity->old_pos, entity->pos, sc_vec_from(player->last.movement), true};
    if (!player->mover.is_flying)
        sc_apply_block_effects(level, entity);
    // The step has already applied what those blocks do to its motion.
    entity->collision.stickiness = (sc_vec){0};
    entity->fire_ticks = 0;
    sc_set_velocity(entity, sc_vec_from(player->mover.velocity));
}

// Tests a ray against a block's outline shape, as sc_ray_enters does against a box. With `scoops`,
// which is for an empty bucket, it also stops at a fluid source, which fills 8/9 of its block.
static bool ray_hits_block(sc_state state, sc_pos pos, sc_vec from, sc_vec by, bool scoops,
                           double *part, sc_direction *face) {
    sc_shape shape = sc_shapes[sc_state_outline[state]];
    bool is_hit = scoops && sc_state_fluid[state].source &&
                  sc_ray_enters(sc_column_box(pos, 16, 0, 16.0 * 8 / 9), from, by, part, face);
    for (int i = 0; i < shape.box_count; i++)
        is_hit |= sc_ray_enters(sc_box_move(sc_boxes[shape.first_box + i], sc_corner_of(pos)), from,
                                by, part, face);
    return is_hit;
}

bool sc_aim(sc_entity *entity, sc_click *click) {
    sc_inventory *hand = &entity->player->inventory;
    float pitch = entity->pitch * SC_RADIANS_PER_DEGREE, yaw = -entity->yaw * SC_RADIANS_PER_DEGREE;
    double reach = hand->game_mode != SC_CREATIVE ? 4.5 : 5;
    sc_vec eye = sc_vec_add(entity->pos, sc_vec_of(0, sc_eye_height(entity), 0));
    sc_vec look =
        sc_vec_of(sc_sin(yaw) * sc_cos(pitch), -sc_sin(pitch), sc_cos(yaw) * sc_cos(pitch));
    sc_vec by = sc_vec_scale(look, reach);
    *click = (sc_click){.yaw = (float)sc_wrap_degrees(entity->yaw),
                        .pitch = entity->pitch,
                        .is_sneaking = entity->player->keys & SC_KEY_SNEAK,
                        .inventory = hand,
                        .player = entity};
    double part = 1;
    sc_block_box around = sc_block_box_between(sc_pos_at(eye), sc_pos_at(sc_vec_add(eye, by)));
    SC_EACH_POS (pos, around) {
        if (ray_hits_block(sc_get_block(entity->level, pos), pos, eye, by,
                           hand->slots[hand->selected].item == SC_ITEM_BUCKET, &part, &click->face))
            click->pos = pos;
    }
    click->cursor =
        sc_vec_subtract(sc_vec_add(eye, sc_vec_scale(by, part)), sc_corner_of(click->pos));
    return part < 1;
}

static void mover_field(const sc_codec *codec, sc_mover *mover, const sc_mover_field *field) {
    void *value = (char *)mover + field->offset;
    sc_vec vec = field->type == SC_MOVER_XYZ ? sc_vec_from(*(sc_xyz *)value) : (sc_vec){0};
    switch (field->type) {
    case SC_MOVER_BOOL: sc_field_flag(codec, field->name, value); break;
    case SC_MOVER_INT32: sc_field_int(codec, field->name, SC_NBT_INT, value); break;
    case SC_MOVER_FLOAT: sc_field_float(codec, field->name, value); break;
    case SC_MOVER_DOUBLE: sc_field_double(codec, field->name, value); break;
    default:
        sc_field_numbers(codec, field->name, SC_NBT_DOUBLE, vec.at, 3);
        *(sc_xyz *)value = sc_xyz_from(vec);
    }
}

// The mover's fields go in a compound of their own, since some have the names of the entity's.
static void mover_fields(const sc_codec *codec, sc_mover *mover) {
    sc_codec inner = *codec;
    inner.tag = codec->is_reading
                    ? sc_field_take(codec, "movement")
                    : sc_nbt_set(codec->tag, "movement", sc_nbt_new(codec->arena, SC_NBT_COMPOUND));
    for (const sc_mover_field *field = sc_mover_fields; inner.tag && field->name; field++)
        mover_field(&inner, mover, field);
    mover->pose = CLAMP(mover->pose, SC_STANDING, SC_GLIDING);
}

// The position and velocity that the client has reported for the next step.
static void report_fields(const sc_codec *codec, sc_move_report *report) {
    sc_vec position = sc_vec_from(report->position), velocity = sc_vec_from(report->velocity);
    sc_field_flag(codec, "simctl:reports", &report->has_position);
    sc_field_flag(codec, "simctl:reports_velocity", &report->has_velocity);
    sc_field_numbers(codec, "simctl:reported", SC_NBT_DOUBLE, position.at, 3);
    sc_field_numbers(codec, "simctl:reported_velocity", SC_NBT_DOUBLE, velocity.at, 3);
    report->position = sc_xyz_from(position);
    report->velocity = sc_xyz_from(velocity);
}

// Reads or writes a number, and returns it kept within 0 and `last`.
static int32_t choice_field(const sc_codec *codec, const char *name, int32_t value, int32_t last) {
    sc_field_int(codec, name, SC_NBT_INT, &value);
    return CLAMP(value, 0, last);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_player *player = entity->player;
    sc_edition edition =
        (sc_edition)choice_field(codec, "edition", player->options.edition, SC_BEDROCK);
    if (codec->is_reading)
        player->options = sc_move_defaults(edition);
    player->options.mode =
        (sc_correction_mode)choice_field(codec, "correction", player->options.mode, SC_PASSIVE);
    sc_field_double(codec, "position_threshold", &player->options.position_threshold);
    sc_field_double(codec, "velocity_threshold", &player->options.velocity_threshold);
    player->keys =
        (uint32_t)choice_field(codec, "keys", (int32_t)player->keys, (1 << SC_KEY_COUNT) - 1);
    player->inventory.selected =
        choice_field(codec, "SelectedItemSlot", player->inventory.selected, SC_HOTBAR_SLOTS - 1);
    sc_field_slots(codec, "Inventory", player->inventory.slots, SC_HOTBAR_SLOTS);
    bool is_survival = player->inventory.game_mode == SC_SURVIVAL;
    sc_field_flag(codec, "survival", &is_survival);
    player->inventory.game_mode = is_survival ? SC_SURVIVAL : SC_CREATIVE;
    // Older snapshots keep a player's time in a Nether portal under this name.
    if (codec->is_reading)
        sc_field_int(codec, "portal_ticks", SC_NBT_INT, &entity->portal.ticks);
    if (codec->is_reading && entity->portal.ticks > 0 && !entity->portal.kind)
        entity->portal.kind = SC_BLOCK_NETHER_PORTAL;
    sc_warden_warning_fields(codec, &player->warnings);
    mover_fields(codec, &player->mover);
    if (codec->is_snapshot)
        report_fields(codec, &player->report);
    if (codec->is_reading)
        update_height(entity);
}

// A player is a living entity too.
typedef struct {
    sc_player player;
    sc_living living;
} player_state;

static void start(sc_entity *entity) {
    player_state *state = entity->state;
    entity->player = &state->player;
    static const sc_living_rules rules = {0};
    sc_start_living(entity, &state->living, &rules);
    entity->player->food = (sc_food){.level = SC_MAX_FOOD, .saturation = 5};
    sc_set_edition(entity, SC_JAVA);
}

const sc_entity_rules sc_player_entity_rules = {
    .state_bytes = sizeof(player_state), .start = start, .fields = fields};
