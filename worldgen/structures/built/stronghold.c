// A stronghold (StrongholdPieces). It grows as maze.h describes, from a spiral staircase and with
// one table of rooms. The blocks are in plans/stronghold.txt.
//
// Unverified: the blocks, which follow facts from SteelMC. A capture holds the layout of one start.
#include "worldgen/structures/built/maze.h"
#include "worldgen/structures/built/types.h"

enum { MAX_DEPTH = 50, MAX_REACH = 112, LOW_LIBRARY_HEIGHT = 6, LOWEST_LINK = 2, EYES = 12 };

// A room's flags, in the order of flag_names.
enum {
    OPENING = 1 << 0, // the four kinds of entry, of which a room has one
    WOOD_DOOR = 1 << 1,
    GRATES = 1 << 2,
    IRON_DOOR = 1 << 3,
    LEFT = 1 << 4,
    RIGHT = 1 << 5,
    LEFT_LOW = 1 << 6,
    LEFT_HIGH = 1 << 7,
    RIGHT_LOW = 1 << 8,
    RIGHT_HIGH = 1 << 9,
    HAS_CHEST = 1 << 10,
    HAS_SPAWNER = 1 << 11,
    TALL = 1 << 12,
    SOURCE = 1 << 13,
    LONG_LINK = 1 << 14,
    PILLAR = 1 << 15, // the next two bits are a square room's fountain and loft
};

static const char *const flag_names[] = {
    "OPENING",  "WOOD_DOOR", "GRATES",    "IRON_DOOR", "Left", "Right", "leftLow",
    "leftHigh", "rightLow",  "rightHigh", "Chest",     "Mob",  "Tall",  "Source",
    "long",     "pillar",    "fountain",  "loft",      NULL};

// The rooms, with the game's names where they differ. A draw goes through them in this order.
enum {
    CORRIDOR, // Straight
    PRISON,   // PrisonHall
    LEFT_TURN,
    RIGHT_TURN,
    SQUARE,          // RoomCrossing
    STRAIGHT_STAIRS, // StraightStairsDown
    SPIRAL_STAIRS,   // StairsDown
    JUNCTION,        // FiveCrossing
    ALTAR,           // ChestCorridor
    LIBRARY,
    PORTAL_ROOM,
    LINK, // FillerCorridor
    START,
    ROOM_KINDS
};

static void place_room(sc_structure_piece *piece, sc_piece_context *context);
static void save_room(const sc_structure_piece *piece, const sc_piece_record *record);

// clang-format off
#define ROOM(id, name) .piece = {id, sizeof(sc_room_state), place_room, save_room}, .plan = name
#define EXIT(way, along, needs) {way, {along, along}, {1, 1}, needs}
#define ONWARD {EXIT(SC_AHEAD, 1, 0)}
#define EITHER_WAY {EXIT(SC_LEFT, 1, LEFT), EXIT(SC_RIGHT, 1, RIGHT)}

static const sc_room rooms[ROOM_KINDS] = {
    [CORRIDOR] = {ROOM("shs", "corridor"), .size = {5, 5, 7}, .door = {1, 1},
        .choice = {.weight = 40}, .saved_flags = LEFT | RIGHT,
        .exits = {EXIT(SC_AHEAD, 1, 0), EXIT(SC_LEFT, 2, LEFT), EXIT(SC_RIGHT, 2, RIGHT)}},
    [PRISON] = {ROOM("shph", "prison"), .size = {9, 5, 11}, .door = {1, 1},
        .choice = {.weight = 5, .limit = 5}, .exits = ONWARD},
    [LEFT_TURN] = {ROOM("shlt", "turn"), .size = {5, 5, 5}, .door = {1, 1},
        .choice = {.weight = 20}, .exits = EITHER_WAY},
    [RIGHT_TURN] = {ROOM("shrt", "turn"), .size = {5, 5, 5}, .door = {1, 1},
        .choice = {.weight = 20}, .exits = EITHER_WAY},
    [SQUARE] = {ROOM("shrc", "square"), .size = {11, 7, 11}, .door = {4, 1},
        .choice = {.weight = 10, .limit = 6},
        .exits = {EXIT(SC_AHEAD, 4, 0), EXIT(SC_LEFT, 4, 0), EXIT(SC_RIGHT, 4, 0)}},
    [STRAIGHT_STAIRS] = {ROOM("shssd", "straight_stairs"), .size = {5, 11, 8}, .door = {1, 7},
        .choice = {.weight = 5, .limit = 5}, .exits = ONWARD},
    [SPIRAL_STAIRS] = {ROOM("shsd", "spiral_stairs"), .size = {5, 11, 5}, .door = {1, 7},
        .choice = {.weight = 5, .limit = 5}, .exits = ONWARD, .saved_flags = SOURCE},
    [JUNCTION] = {ROOM("sh5c", "junction"), .size = {10, 9, 11}, .door = {4, 3},
        .choice = {.weight = 5, .limit = 4},
        .saved_flags = LEFT_LOW | LEFT_HIGH | RIGHT_LOW | RIGHT_HIGH,
        .exits = {EXIT(SC_AHEAD, 5, 0),
                  {SC_LEFT, {1, 1}, {3, 5}, LEFT_LOW}, {SC_LEFT, {7, 7}, {5, 3}, LEFT_HIGH},
                  {SC_RIGHT, {1, 1}, {3, 5}, RIGHT_LOW}, {SC_RIGHT, {7, 7}, {5, 3}, RIGHT_HIGH}}},
    [ALTAR] = {ROOM("shcc", "altar"), .size = {5, 5, 7}, .door = {1, 1},
        .choice = {.weight = 5, .limit = 4}, .exits = ONWARD, .saved_flags = HAS_CHEST},
    [LIBRARY] = {ROOM("shli", "library"), .size = {14, 11, 15}, .door = {4, 1},
        .choice = {.weight = 10, .limit = 2, .least_depth = 5}, .saved_flags = TALL},
    [PORTAL_ROOM] = {ROOM("shpr", "portal_room"), .size = {11, 8, 16}, .door = {4, 1},
        .choice = {.weight = 20, .limit = 1, .least_depth = 6}, .saved_flags = HAS_SPAWNER},
    [LINK] = {ROOM("shfc", "link")},
    [START] = {ROOM("shstart", "spiral_stairs"), .size = {5, 11, 5}, .exits = ONWARD,
        .saved_flags = SOURCE},
};
// clang-format on

static void save_room(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_room *room = sc_room_of(piece);
    const sc_room_state *state = piece->data;
    // The lowest flag that is set is the kind of entry.
    sc_record_text(record, "EntryDoor", flag_names[__builtin_ctz(state->flags)]);
    sc_record_flags(record, flag_names, room->saved_flags, state->flags);
    if (room == &rooms[SQUARE] || room == &rooms[LINK])
        sc_record_int(record, room == &rooms[SQUARE] ? "Type" : "Steps", state->number);
}

// Places the twelve End portal frames, each with a chance of 1 in 10 of an eye. If all have one,
// the portal is lit.
static void place_portal(const sc_piece_writer *writer) {
    static const struct {
        sc_pos first;
        sc_direction facing;
    } rows[] = {
        {{4, 3, 8}, SC_NORTH}, {{4, 3, 12}, SC_SOUTH}, {{3, 3, 9}, SC_EAST}, {{7, 3, 9}, SC_WEST}};
    int eyes = 0;
    for (int i = 0; i < EYES; i++) {
        sc_direction facing = rows[i / 3].facing;
        sc_state frame = sc_state_facing(sc_default_state(SC_BLOCK_END_PORTAL_FRAME), facing);
        bool has_eye = sc_random_float(writer->random) > 0.9F;
        if (has_eye)
            eyes++;
        sc_piece_writer_put(writer,
                            sc_step_by(rows[i / 3].first, sc_toward(facing, SC_RIGHT), i % 3),
                            sc_state_with_flag(frame, SC_PROPERTY_EYE, has_eye));
    }
    if (eyes == EYES)
        sc_piece_writer_fill(writer, (sc_block_box){{4, 3, 9}, {6, 3, 11}},
                             sc_default_state(SC_BLOCK_END_PORTAL));
}

static void place_room(sc_structure_piece *piece, sc_piece_context *context) {
    const sc_room_plan *plans = context->config;
    sc_room_state *state = piece->data;
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    state->flags = sc_place_plan(&writer, &plans[sc_room_of(piece) - rooms], state->flags);
    if (sc_room_of(piece) == &rooms[PORTAL_ROOM])
        place_portal(&writer);
}

// Draws which of a five-way crossing's four side exits are open. The last is likelier than the
// rest.
static uint32_t draw_junction(sc_random *random) {
    uint32_t flags = 0;
    for (uint32_t flag = LEFT_LOW; flag < RIGHT_HIGH; flag <<= 1)
        flags |= sc_random_bool(random) ? flag : 0;
    return flags | (sc_one_in(random, 3) ? 0 : RIGHT_HIGH);
}

// Draws a new room's kind of entry, and whatever else varies in its kind.
static void furnish(const sc_structure_piece *piece, sc_random *random) {
    static const uint32_t entries[] = {OPENING, OPENING, WOOD_DOOR, GRATES, IRON_DOOR};
    sc_room_state *state = piece->data;
    ptrdiff_t kind = sc_room_of(piece) - rooms;
    state->flags = kind == PORTAL_ROOM ? OPENING : entries[sc_random_below(random, 5)];
    if (kind == CORRIDOR) {
        state->flags |= sc_one_in(random, 2) ? LEFT : 0;
        state->flags |= sc_one_in(random, 2) ? RIGHT : 0;
    } else if (kind == LEFT_TURN || kind == RIGHT_TURN) {
        // SC_LEFT is toward lower x or z, which is the real left only when facing north or east.
        bool left_is_left = piece->orientation == SC_NORTH || piece->orientation == SC_EAST;
        state->flags |= left_is_left == (kind == LEFT_TURN) ? LEFT : RIGHT;
    } else if (kind == SQUARE) {
        state->number = sc_random_below(random, 5);
        state->flags |= (uint32_t)PILLAR << state->number;
    } else if (kind == JUNCTION) {
        state->flags |= draw_junction(random);
    } else if (kind == LIBRARY && sc_block_box_size(piece->box).y > LOW_LIBRARY_HEIGHT) {
        state->flags |= TALL;
    }
}

static bool fit(sc_maze *maze, const sc_room *room, sc_doorway doorway, int32_t depth) {
    const sc_structure_piece *piece = sc_add_room(maze, room, doorway, room->size.y, depth);
    if (!piece && room == &rooms[LIBRARY])
        piece = sc_add_room(maze, room, doorway, LOW_LIBRARY_HEIGHT, depth);
    if (piece)
        furnish(piece, &maze->layout->random);
    return piece != NULL;
}

static sc_block_box link_box(sc_doorway doorway, int32_t length) {
    return sc_box_beyond(doorway, 1, 1, (sc_pos){5, 5, length});
}

// Where no room fits, adds a stub of corridor that breaks into the piece just beyond the doorway,
// if their floors are level.
static void add_link(sc_layout *layout, sc_doorway doorway, int32_t depth) {
    sc_block_box reach = link_box(doorway, 4);
    const sc_structure_piece *beyond = sc_find_colliding_piece(layout, reach);
    if (!beyond || beyond->box.low.y != reach.low.y || reach.low.y < LOWEST_LINK ||
        sc_block_boxes_intersect(beyond->box, link_box(doorway, 1)))
        return;
    int32_t length = sc_block_boxes_intersect(beyond->box, link_box(doorway, 2)) ? 2 : 3;
    const sc_structure_piece *piece =
        sc_add_piece(layout, &rooms[LINK].piece, link_box(doorway, length), doorway.heading, depth);
    *(sc_room_state *)piece->data = (sc_room_state){OPENING | (length > 2 ? LONG_LINK : 0), length};
}

static void extend(sc_maze *maze, const sc_structure_piece *from, sc_doorway doorway) {
    int32_t depth = from->depth + 1;
    if (from->depth > MAX_DEPTH || !sc_doorway_within(maze->layout, doorway, MAX_REACH) ||
        sc_room_table_is_used_up(maze, 0))
        return;
    // The first staircase always leads to a five-way crossing.
    if (sc_room_of(from) == &rooms[START] && fit(maze, &rooms[JUNCTION], doorway, depth))
        return;
    if (!sc_add_random_room(maze, 0, doorway, depth))
        add_link(maze->layout, doorway, depth);
}

static const sc_maze_rules rules = {rooms, ROOM_KINDS, fit, extend};

static bool lay_out(sc_layout *layout) {
    if (!sc_layout_is_valid_biome(layout, sc_start_corner(layout, 0, 0)))
        return false;
    // One that comes out with no portal is grown again, as if the world's seed were one higher.
    for (int64_t seed = layout->seed;; seed = sc_wrap_add64(seed, 1)) {
        sc_maze maze = {.rules = &rules, .layout = layout};
        layout->start->pieces.count = 0;
        layout->random = sc_random_seeded(
            SC_RANDOM_LEGACY,
            sc_large_feature_seed(SC_RANDOM_LEGACY, seed, layout->chunk.x, layout->chunk.z));
        sc_grow_maze(&maze, &rooms[START], OPENING | SOURCE);
        if (maze.placed_count[PORTAL_ROOM])
            break;
    }
    sc_raise_pieces(layout, sc_draw_rise_below_sea_level(layout));
    return true;
}

static const void *read_config(const sc_structure_reader *reader) {
    return sc_read_room_plans(reader, &rules, sc_stronghold_plans, flag_names);
}

const sc_structure_type sc_stronghold = {
    .name = "stronghold", .read = read_config, .lay_out = lay_out};
