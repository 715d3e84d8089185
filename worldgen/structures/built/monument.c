// An ocean monument is one piece. Its rooms fill a grid of cells, which is a maze with a few loops.
#include "worldgen/structures/built/plan.h"
#include "worldgen/structures/built/types.h"

enum { SIDE = 58, HEIGHT = 23, FLOOR_Y = 39, SEA_AROUND = 29, LEAST_FLOOD_Y = 64 };

// A cell's number counts x fastest, then z, then y. As the game names the sides, north is +z.
enum { COLUMNS = 5, ROWS = 4, STOREY = COLUMNS * ROWS, CELLS = 3 * STOREY, NO_CELL = -1 };
enum { PORCH_CELL = 2, TREASURY_ROW = 2 };

// The openings come first, as a bit for each sc_direction; then the same for joins.
enum { JOINS = 6, HAS_FLOOR = 1 << 12, HAS_ROOF = 1 << 13, UPPER = 1 << 14, HAS_COLUMN = 1 << 15 };

static const char *const flag_names[] = {
    "down",       "up",       "north",       "south",       "west",       "east",
    "joins_down", "joins_up", "joins_north", "joins_south", "joins_west", "joins_east",
    "floor",      "roof",     "upper",       "column",      NULL};

// The rooms come first, in the order in which they are tried.
typedef enum {
    WIDE_HALL,
    LONG_HALL,
    LONG_ROOM,
    WIDE_ROOM,
    SHAFT,
    SPONGE_ROOM,
    NICHE_ROOM,
    POST_ROOM,
    DARK_ROOM,
    PORCH,
    TREASURY,
    ROOM_KINDS,
    OUTSIDE = ROOM_KINDS,
    CELL_BOUNDS,
    DOORWAYS,
    DOORWAYS_WITH_LANDINGS,
    SHAFT_WALLS,
    COURT,
    STAGE,
    PENTHOUSE
} plan_id;

static const char *const plan_names[] = {
    "wide_hall",   "long_hall",  "long_room",   "wide_room", "shaft",
    "dark_room",   "niche_room", "post_room",   "dark_room", "porch",
    "treasury",    "outside",    "cell_bounds", "doorways",  "doorways_with_landings",
    "shaft_walls", "court",      "stage",       "penthouse", NULL};

static const struct {
    sc_pos cells;
    plan_id cell_walls; // built last in each cell, if the room has several
} shapes[ROOM_KINDS] = {
    [WIDE_HALL] = {{2, 2, 1}, DOORWAYS}, [LONG_HALL] = {{1, 2, 2}, DOORWAYS_WITH_LANDINGS},
    [LONG_ROOM] = {{1, 1, 2}, DOORWAYS}, [WIDE_ROOM] = {{2, 1, 1}, DOORWAYS},
    [SHAFT] = {{1, 2, 1}, SHAFT_WALLS},  [SPONGE_ROOM] = {.cells = {1, 1, 1}},
    [NICHE_ROOM] = {.cells = {1, 1, 1}}, [POST_ROOM] = {.cells = {1, 1, 1}},
    [DARK_ROOM] = {.cells = {1, 1, 1}},  [PORCH] = {.cells = {1, 1, 1}},
    [TREASURY] = {.cells = {2, 2, 2}}};

typedef struct {
    const sc_plan *plans;
    sc_biome_set seas;
} monument_config;

typedef struct {
    uint8_t kind, cell;
} room;

typedef struct {
    uint8_t openings[CELLS];
    room rooms[CELLS];
    int room_count;
    uint64_t taken_cells;
    bool has_stage_first;
} monument;

static sc_pos place_of(int cell) {
    return (sc_pos){cell % COLUMNS, cell / STOREY, cell / COLUMNS % ROWS};
}

static int cell_at(sc_pos place) {
    static const sc_block_box lower = {{0, 0, 0}, {4, 1, 3}}, top = {{1, 2, 0}, {3, 2, 1}};
    return sc_block_box_holds(lower, place) || sc_block_box_holds(top, place)
               ? place.y * STOREY + place.z * COLUMNS + place.x
               : NO_CELL;
}

static int cell_beside(int cell, sc_direction side) {
    return cell_at(
        sc_step(place_of(cell), sc_same_axis(side, SC_NORTH) ? sc_opposite(side) : side));
}

// The ways into the two wings and the penthouse. They are never closed.
static bool leads_out(int cell, sc_direction side) {
    return side == SC_UP ? cell == 2 * STOREY + 2
                         : side == SC_SOUTH && (cell == STOREY || cell == STOREY + COLUMNS - 1);
}

static bool is_open(const monument *house, int cell, sc_direction side) {
    return house->openings[cell] >> side & 1;
}

static sc_block_box cells_of(room part) {
    sc_pos low = place_of(part.cell);
    return (sc_block_box){low, sc_pos_add(low, sc_offset(shapes[part.kind].cells, -1, -1, -1))};
}

static uint64_t explore(const monument *house, int cell, uint64_t seen) {
    seen |= 1ULL << cell;
    SC_EACH_SIDE (side) {
        int next = is_open(house, cell, side) ? cell_beside(cell, side) : NO_CELL;
        if (next != NO_CELL && !(seen >> next & 1))
            seen = explore(house, next, seen);
    }
    return seen;
}

static void toggle_opening(monument *house, int cell, sc_direction side) {
    house->openings[cell] ^= 1U << side;
    house->openings[cell_beside(cell, side)] ^= 1U << sc_opposite(side);
}

// Closes up to two of a cell's sides, but none that is the only way between its two cells.
static void close_sides(monument *house, int cell, sc_random *random) {
    for (int tries = 0, closed = 0; tries < 5 && closed < 2; tries++) {
        sc_direction side = (sc_direction)sc_random_below(random, SC_DIRECTIONS);
        int next = cell_beside(cell, side);
        if (next == NO_CELL || !is_open(house, cell, side))
            continue;
        toggle_opening(house, cell, side);
        if (explore(house, cell, 0) >> next & 1)
            closed++;
        else
            toggle_opening(house, cell, side);
    }
}

static void add_room(monument *house, room part) {
    house->rooms[house->room_count++] = part;
    sc_block_box cells = cells_of(part);
    SC_EACH_POS (place, cells)
        house->taken_cells |= 1ULL << cell_at(place);
}

// Each further cell must be free, and open to the one below it or else to the first.
static bool has_space(const monument *house, room part) {
    sc_block_box cells = cells_of(part);
    SC_EACH_POS (place, cells) {
        int cell = cell_at(place);
        sc_direction back = place.y > cells.low.y   ? SC_DOWN
                            : place.x > cells.low.x ? SC_WEST
                                                    : SC_SOUTH;
        if (cell != part.cell &&
            (cell == NO_CELL || house->taken_cells >> cell & 1 || !is_open(house, cell, back)))
            return false;
    }
    return true;
}

static room choose_room(const monument *house, uint8_t cell, sc_random *random) {
    for (room part = {WIDE_HALL, cell}; part.kind < SPONGE_ROOM; part.kind++)
        if (has_space(house, part))
            return part;
    bool opens_only_down = house->openings[cell] >> SC_UP == 0;
    return (room){opens_only_down ? SPONGE_ROOM : NICHE_ROOM + sc_random_below(random, 3), cell};
}

static void plan_rooms(monument *house, sc_random *random) {
    uint8_t order[CELLS];
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell_at(place_of(cell)) == NO_CELL)
            continue;
        order[count++] = (uint8_t)cell;
        SC_EACH_SIDE (side)
            if (cell_beside(cell, side) != NO_CELL || leads_out(cell, side))
                house->openings[cell] |= 1U << side;
    }
    add_room(house, (room){PORCH, PORCH_CELL});
    add_room(house, (room){TREASURY, TREASURY_ROW * COLUMNS + sc_random_below(random, 4)});
    sc_shuffle_bytes(order, count, random);
    for (int i = 0; i < count; i++)
        close_sides(house, order[i], random);
    for (int i = 0; i < count; i++)
        if (!(house->taken_cells >> order[i] & 1))
            add_room(house, choose_room(house, order[i], random));
    house->has_stage_first = sc_random_int(random) & 1;
}

static sc_pos corner_of(sc_pos place) {
    return (sc_pos){9 + 8 * place.x, 4 * place.y, 22 + 8 * place.z};
}

static uint32_t cell_flags(const monument *house, sc_block_box cells, sc_pos place) {
    int cell = cell_at(place);
    uint32_t joins = 0;
    SC_EACH_SIDE (side) {
        int next = cell_beside(cell, side);
        if (next != NO_CELL && sc_block_box_holds(cells, place_of(next)))
            joins |= 1U << side;
    }
    bool is_topmost = cell_beside(cell, SC_UP) == NO_CELL && !leads_out(cell, SC_UP);
    uint32_t footing = place.y > cells.low.y ? UPPER : place.y > 0 ? HAS_FLOOR : 0;
    return (house->openings[cell] & ~joins) | joins << JOINS | footing |
           (is_topmost ? HAS_ROOF : 0);
}

static void build_cells(const sc_piece_writer *writer, const monument *house, sc_block_box cells,
                        const sc_plan *plan) {
    SC_EACH_POS (place, cells) {
        sc_piece_writer inside = sc_piece_writer_at(writer, corner_of(place));
        sc_build(&inside, plan, cell_flags(house, cells, place));
    }
}

static void hang_sponges(const sc_piece_writer *writer) {
    sc_block_box ceiling = {{1, 3, 1}, {6, 3, 6}};
    SC_EACH_LAID (pos, ceiling)
        if (!sc_one_in(writer->random, 3))
            sc_piece_writer_fill(
                writer, (sc_block_box){sc_one_in(writer->random, 4) ? sc_below(pos) : pos, pos},
                sc_default_state(SC_BLOCK_WET_SPONGE));
}

// Each chunk draws for itself, so a column that a border crosses may be only half there.
static bool draw_column(uint32_t openings, sc_random *random) {
    return sc_random_bool(random) && !(openings & (1U << SC_DOWN | 1U << SC_UP)) &&
           __builtin_popcount(openings) > 1;
}

static void build_room(const sc_piece_writer *writer, const sc_plan *plans, const monument *house,
                       room part) {
    sc_block_box cells = cells_of(part);
    sc_block_box box = {corner_of(cells.low), sc_offset(corner_of(cells.high), 7, 3, 7)};
    if (!sc_block_boxes_intersect(box, writer->clip))
        return;
    sc_piece_writer inside = sc_piece_writer_at(writer, box.low);
    uint32_t flags = house->openings[part.cell];
    if (part.kind < PORCH)
        build_cells(writer, house, cells, &plans[CELL_BOUNDS]);
    if (part.kind == SPONGE_ROOM)
        hang_sponges(&inside);
    if ((part.kind == POST_ROOM || part.kind == DARK_ROOM) && draw_column(flags, writer->random))
        flags |= HAS_COLUMN;
    sc_build(&inside, &plans[part.kind], flags);
    if (part.kind < SPONGE_ROOM)
        build_cells(writer, house, cells, &plans[shapes[part.kind].cell_walls]);
}

static void build_at(const sc_piece_writer *writer, sc_pos corner, const sc_plan *plan) {
    sc_piece_writer inside = sc_piece_writer_at(writer, corner);
    sc_build(&inside, plan, 0);
}

static void place(sc_piece *piece, sc_piece_context *context) {
    const sc_plan *plans = ((const monument_config *)context->config)->plans;
    const monument *house = piece->data;
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    int32_t flood_y = MAX(writer.level->world->sea_level, LEAST_FLOOD_Y);
    sc_piece_writer_flood(&writer, (sc_block_box){{0, 0, 0}, {SIDE, flood_y - FLOOR_Y, SIDE}});
    sc_build(&writer, &plans[OUTSIDE], 0);
    for (int i = 0; i < house->room_count; i++)
        build_room(&writer, plans, house, house->rooms[i]);
    build_at(&writer, (sc_pos){1, 1, 1}, &plans[house->has_stage_first ? STAGE : COURT]);
    build_at(&writer, (sc_pos){34, 1, 1}, &plans[house->has_stage_first ? COURT : STAGE]);
    build_at(&writer, (sc_pos){22, 13, 22}, &plans[PENTHOUSE]);
}

static const sc_piece_kind building = {"omb", sizeof(monument), place, NULL};

static bool is_far_out_at_sea(sc_layout *layout) {
    const monument_config *config = layout->config;
    sc_pos middle = sc_start_corner(layout, 9, layout->sea_level);
    sc_block_box around = sc_block_box_grow((sc_block_box){middle, middle}, SEA_AROUND);
    for (int32_t z = around.low.z >> 2; z <= around.high.z >> 2; z++)
        for (int32_t x = around.low.x >> 2; x <= around.high.x >> 2; x++)
            for (int32_t y = around.low.y >> 2; y <= around.high.y >> 2; y++)
                if (!sc_biome_set_holds(&config->seas, sc_layout_biome(layout, (sc_pos){x, y, z})))
                    return false;
    return true;
}

static bool lay_out(sc_layout *layout) {
    if (!sc_layout_accepts_middle(layout, SC_OCEAN_FLOOR_WG) || !is_far_out_at_sea(layout))
        return false;
    sc_pos corner = sc_start_corner(layout, -SIDE / 2, FLOOR_Y);
    sc_block_box box = {corner, sc_offset(corner, SIDE - 1, HEIGHT - 1, SIDE - 1)};
    sc_piece *piece = sc_add_piece(layout, &building, box, sc_random_heading(&layout->random), 0);
    plan_rooms(piece->data, &layout->random);
    return true;
}

static const void *read_config(const sc_structure_reader *reader) {
    monument_config *config = SC_ARENA_NEW(reader->arena, monument_config, 1);
    config->plans =
        sc_read_plans(reader->arena, sc_monument_plans, plan_names, flag_names, reader->doc->error);
    config->seas = sc_read_biome_tag(reader, "#minecraft:required_ocean_monument_surrounding");
    return config;
}

const sc_structure_type sc_ocean_monument = {.name = "ocean_monument",
                                             .read = read_config,
                                             .lay_out = lay_out,
                                             .reach_blocks = SIDE / 2,
                                             .biome_column = {true, 8, 8}};
