// A Nether fortress (NetherFortressPieces). It grows as maze.h describes, with one table of rooms
// for the bridges outdoors and one for the castle indoors. The blocks are in plans/fortress.txt.
#include "worldgen/structures/built/maze.h"
#include "worldgen/structures/built/types.h"

// A finished fortress is moved to lie between LOWEST_Y and HIGHEST_Y, if it is low enough for that.
enum { MAX_DEPTH = 30, MAX_REACH = 112, LOWEST_Y = 48, HIGHEST_Y = 70, BIOME_Y = 64 };

// The two tables.
enum { OUTDOORS, INDOORS };

// A room's flags, in the order of flag_names.
enum { WANTS_CHEST = 1, HAS_SPAWNER = 2 };

static const char *const flag_names[] = {"Chest", "Mob", NULL};

// The rooms, with the game's names for them. A draw goes through them in this order.
enum {
    BRIDGE,           // BridgeStraight
    BRIDGE_CROSSING,  // BridgeCrossing
    GATEHOUSE,        // RoomCrossing
    STAIR_TOWER,      // StairsRoom
    BLAZE_PLATFORM,   // MonsterThrone
    WELL_HALL,        // CastleEntrance
    PASSAGE,          // CastleSmallCorridorPiece
    PASSAGE_CROSSING, // CastleSmallCorridorCrossingPiece
    RIGHT_TURN,       // CastleSmallCorridorRightTurnPiece
    LEFT_TURN,        // CastleSmallCorridorLeftTurnPiece
    PASSAGE_STAIRS,   // CastleCorridorStairsPiece
    BALCONY,          // CastleCorridorTBalconyPiece
    WART_HALL,        // CastleStalkRoom
    BROKEN_END,       // BridgeEndFiller. It comes last, as it has no plan
    ROOM_KINDS
};

static void place_room(sc_structure_piece *piece, sc_piece_context *context);

static void save_room(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_room_state *state = piece->data;
    sc_record_flags(record, flag_names, sc_room_of(piece)->saved_flags, state->flags);
}

// Lays one row of bricks of a broken end, with a random length.
static void add_ragged_row(const sc_piece_writer *writer, sc_random *random, int32_t x, int32_t y,
                           int32_t bound) {
    sc_block_box row = {{x, y, 0}, {x, y, sc_random_below(random, bound)}};
    sc_piece_writer_fill(writer, row, sc_default_state(SC_BLOCK_NETHER_BRICKS));
}

// Places the ragged end of a bridge: the roadway, the two parapets, and then the layers under the
// roadway. The piece has a seed of its own, which makes it the same in every chunk.
static void place_broken_end(sc_structure_piece *piece, sc_piece_context *context) {
    const sc_room_state *state = piece->data;
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, state->number);
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    for (int32_t x = 0; x < 5; x++)
        for (int32_t y = 3; y <= 4; y++)
            add_ragged_row(&writer, &random, x, y, 8);
    for (int32_t x = 0; x < 5; x += 4)
        add_ragged_row(&writer, &random, x, 5, 8);
    for (int32_t x = 0; x < 5; x++)
        add_ragged_row(&writer, &random, x, 2, 5);
    for (int32_t x = 0; x < 5; x++)
        for (int32_t y = 0; y <= 1; y++)
            add_ragged_row(&writer, &random, x, y, 3);
}

static void save_broken_end(const sc_structure_piece *piece, const sc_piece_record *record) {
    sc_record_int(record, "Seed", ((const sc_room_state *)piece->data)->number);
}

// clang-format off
#define ROOM(id, name) .piece = {id, sizeof(sc_room_state), place_room, save_room}, .plan = name
#define EXIT(way, along, up) {way, {along, along}, {up, up}, 0}
#define THREE_EXITS(along, up) \
    {EXIT(SC_AHEAD, along, up), EXIT(SC_LEFT, along, up), EXIT(SC_RIGHT, along, up)}

static const sc_room rooms[ROOM_KINDS] = {
    [BRIDGE] = {ROOM("nebs", "bridge"), .size = {5, 10, 19}, .door = {1, 3},
        .choice = {OUTDOORS, .weight = 30, .may_repeat = true}, .exits = {EXIT(SC_AHEAD, 1, 3)}},
    [BRIDGE_CROSSING] = {ROOM("nebcr", "bridge_crossing"), .size = {19, 10, 19}, .door = {8, 3},
        .choice = {OUTDOORS, .weight = 10, .limit = 4}, .exits = THREE_EXITS(8, 3)},
    [GATEHOUSE] = {ROOM("nerc", "gatehouse"), .size = {7, 9, 7}, .door = {2, 0},
        .choice = {OUTDOORS, .weight = 10, .limit = 4}, .exits = THREE_EXITS(2, 0)},
    [STAIR_TOWER] = {ROOM("nesr", "stair_tower"), .size = {7, 11, 7}, .door = {2, 0},
        .choice = {OUTDOORS, .weight = 10, .limit = 3}, .exits = {EXIT(SC_RIGHT, 2, 6)}},
    [BLAZE_PLATFORM] = {ROOM("nemt", "blaze_platform"), .size = {7, 8, 9}, .door = {2, 0},
        .choice = {OUTDOORS, .weight = 5, .limit = 2}, .saved_flags = HAS_SPAWNER},
    [WELL_HALL] = {ROOM("nece", "well_hall"), .size = {13, 14, 13}, .door = {5, 3},
        .choice = {OUTDOORS, .weight = 5, .limit = 1}, .exits = {EXIT(SC_AHEAD, 5, 3)}},
    [PASSAGE] = {ROOM("nesc", "passage"), .size = {5, 7, 5}, .door = {1, 0},
        .choice = {INDOORS, .weight = 25, .may_repeat = true}, .exits = {EXIT(SC_AHEAD, 1, 0)}},
    [PASSAGE_CROSSING] = {ROOM("nescsc", "passage_crossing"), .size = {5, 7, 5}, .door = {1, 0},
        .choice = {INDOORS, .weight = 15, .limit = 5}, .exits = THREE_EXITS(1, 0)},
    [RIGHT_TURN] = {ROOM("nescrt", "right_turn"), .size = {5, 7, 5}, .door = {1, 0},
        .choice = {INDOORS, .weight = 5, .limit = 10}, .exits = {EXIT(SC_RIGHT, 1, 0)},
        .saved_flags = WANTS_CHEST},
    [LEFT_TURN] = {ROOM("nesclt", "left_turn"), .size = {5, 7, 5}, .door = {1, 0},
        .choice = {INDOORS, .weight = 5, .limit = 10}, .exits = {EXIT(SC_LEFT, 1, 0)},
        .saved_flags = WANTS_CHEST},
    [PASSAGE_STAIRS] = {ROOM("neccs", "passage_stairs"), .size = {5, 14, 10}, .door = {1, 7},
        .choice = {INDOORS, .weight = 10, .limit = 3, .may_repeat = true},
        .exits = {EXIT(SC_AHEAD, 1, 0)}},
    [BALCONY] = {ROOM("nectb", "balcony"), .size = {9, 7, 9}, .door = {3, 0},
        .choice = {INDOORS, .weight = 7, .limit = 2},
        .exits = {{SC_LEFT, .along = {1, 5}}, {SC_RIGHT, .along = {1, 5}}}},
    [WART_HALL] = {ROOM("necsr", "wart_hall"), .size = {13, 14, 13}, .door = {5, 3},
        .choice = {INDOORS, .weight = 5, .limit = 2},
        .exits = {EXIT(SC_AHEAD, 5, 3), EXIT(SC_AHEAD, 5, 11)}},
    [BROKEN_END] = {.piece = {"nebef", sizeof(sc_room_state), place_broken_end, save_broken_end},
        .size = {5, 10, 8}, .door = {1, 3}},
};
// clang-format on

static void place_room(sc_structure_piece *piece, sc_piece_context *context) {
    const sc_room_plan *plans = context->config;
    sc_room_state *state = piece->data;
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    state->flags = sc_place_plan(&writer, &plans[sc_room_of(piece) - rooms], state->flags);
}

static bool fit(sc_maze *maze, const sc_room *room, sc_doorway doorway, int32_t depth) {
    const sc_structure_piece *piece = sc_add_room(maze, room, doorway, room->size.y, depth);
    if (!piece)
        return false;
    sc_room_state *state = piece->data;
    if (room->saved_flags == WANTS_CHEST && sc_one_in(&maze->layout->random, 3))
        state->flags = WANTS_CHEST;
    if (room == &rooms[BROKEN_END])
        state->number = sc_random_int(&maze->layout->random);
    return true;
}

// Returns the table for what lies beyond a room. The castle begins at its entrance, and a balcony
// may lead outdoors again.
static int table_beyond(const sc_room *room, sc_random *random) {
    if (room == &rooms[BALCONY])
        return sc_one_in(random, 8) ? OUTDOORS : INDOORS;
    return room == &rooms[WELL_HALL] ? INDOORS : room->choice.table;
}

// Every exit gets a room or else a broken end, if one fits.
static void extend(sc_maze *maze, const sc_structure_piece *from, sc_doorway doorway) {
    int table = table_beyond(sc_room_of(from), &maze->layout->random);
    int32_t depth = from->depth + 1;
    if (!sc_doorway_within(maze->layout, doorway, MAX_REACH)) {
        // The game makes an end here, which draws its seed, and then forgets it.
        if (fit(maze, &rooms[BROKEN_END], doorway, depth))
            maze->layout->start->pieces.count--;
    } else if (depth > MAX_DEPTH || sc_room_table_is_used_up(maze, table) ||
               !sc_add_random_room(maze, table, doorway, depth)) {
        fit(maze, &rooms[BROKEN_END], doorway, depth);
    }
}

static const sc_maze_rules rules = {rooms, ROOM_KINDS, fit, extend};

static bool lay_out(sc_layout *layout) {
    if (!sc_layout_is_valid_biome(layout, sc_start_corner(layout, 0, BIOME_Y)))
        return false;
    sc_grow_maze(&(sc_maze){.rules = &rules, .layout = layout}, &rooms[BRIDGE_CROSSING], 0);
    sc_block_box whole = sc_pieces_box(layout->start);
    int32_t slack = HIGHEST_Y + 1 - LOWEST_Y - sc_block_box_size(whole).y;
    int32_t bottom = LOWEST_Y + (slack > 1 ? sc_random_below(&layout->random, slack) : 0);
    sc_raise_pieces(layout, bottom - whole.low.y);
    return true;
}

static const void *read_config(const sc_structure_reader *reader) {
    return sc_read_room_plans(reader, &rules, sc_fortress_plans, flag_names);
}

const sc_structure_type sc_fortress = {.name = "fortress", .read = read_config, .lay_out = lay_out};
