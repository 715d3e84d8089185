// An ocean monument (OceanMonumentPieces). It is saved as one piece, and its blocks are in
// plans/monument.txt.
//
// The inside is a grid of cells of 8 by 4 by 8 blocks: two storeys of 5 by 4 cells, and a third of
// 3 by 2. At first every cell opens to all its neighbours. The entry and the core room, which has
// the gold, are put in. Then each cell, in a shuffled order, closes up to two of its sides without
// cutting any cell off, which leaves a maze with a few loops. Last, in the same order, each free
// cell becomes the first kind of room that its openings allow.
//
// Unverified: the rooms and all the blocks, which follow facts from SteelMC. Captures hold only the
// position and heading of starts, since the game does not save the rooms.
#include "worldgen/structures/built/plan.h"
#include "worldgen/structures/built/types.h"

// In blocks. Every biome within SEA_AROUND of the monument's middle must be one that a tag allows.
enum { SIDE = 58, HEIGHT = 23, FLOOR_Y = 39, SEA_AROUND = 29, LEAST_FLOOD_Y = 64 };

// A cell's number counts x fastest, then z, then y. As the game names the sides, north is +z.
enum { COLUMNS = 5, ROWS = 4, STOREY = COLUMNS * ROWS, CELLS = 3 * STOREY, NO_CELL = -1 };
enum { ENTRY_CELL = 2, CORE_ROW = 2 };

// The flags of a plan, in the order of flag_names. The first six bits are a cell's openings, by
// sc_direction. The six from JOINS say on which sides the cell's own room goes on.
enum { JOINS = 6, HAS_FLOOR = 1 << 12, HAS_ROOF = 1 << 13, UPPER = 1 << 14, HAS_COLUMN = 1 << 15 };

static const char *const flag_names[] = {
    "down",       "up",       "north",       "south",       "west",       "east",
    "joins_down", "joins_up", "joins_north", "joins_south", "joins_west", "joins_east",
    "floor",      "roof",     "upper",       "column",      NULL};

// The plans, in the order of plan_names. The rooms come first, in the order in which they are
// tried. The comments give the game's names.
typedef enum {
    WIDE_HALL,   // DoubleXYRoom
    LONG_HALL,   // DoubleYZRoom
    LONG_ROOM,   // DoubleZRoom
    WIDE_ROOM,   // DoubleXRoom
    SHAFT,       // DoubleYRoom
    SPONGE_ROOM, // SimpleTopRoom
    NICHE_ROOM,  // this and the next two are the designs of SimpleRoom
    POST_ROOM,
    DARK_ROOM,
    ENTRY, // EntryRoom
    CORE,  // CoreRoom
    ROOM_KINDS,
    OUTSIDE = ROOM_KINDS,
    CELL_BOUNDS,
    DOORWAYS,
    DOORWAYS_WITH_LANDINGS,
    SHAFT_WALLS,
    COURT, // this and the next are the designs of WingRoom
    STAGE,
    PENTHOUSE
} plan_id;

static const char *const plan_names[] = {
    "wide_hall",   "long_hall",  "long_room",   "wide_room", "shaft",
    "dark_room",   "niche_room", "post_room",   "dark_room", "porch",
    "treasury",    "outside",    "cell_bounds", "doorways",  "doorways_with_landings",
    "shaft_walls", "court",      "stage",       "penthouse", NULL};

// The size of each room, in cells.
static const struct {
    sc_pos cells;
    plan_id cell_walls; // built last in each cell, if the room has several
} shapes[ROOM_KINDS] = {
    [WIDE_HALL] = {{2, 2, 1}, DOORWAYS}, [LONG_HALL] = {{1, 2, 2}, DOORWAYS_WITH_LANDINGS},
    [LONG_ROOM] = {{1, 1, 2}, DOORWAYS}, [WIDE_ROOM] = {{2, 1, 1}, DOORWAYS},
    [SHAFT] = {{1, 2, 1}, SHAFT_WALLS},  [SPONGE_ROOM] = {.cells = {1, 1, 1}},
    [NICHE_ROOM] = {.cells = {1, 1, 1}}, [POST_ROOM] = {.cells = {1, 1, 1}},
    [DARK_ROOM] = {.cells = {1, 1, 1}},  [ENTRY] = {.cells = {1, 1, 1}},
    [CORE] = {.cells = {2, 2, 2}}};

typedef struct {
    const sc_room_plan *plans;
    sc_biome_set seas;
} monument_config;

typedef struct {
    uint8_t kind, cell; // a plan_id, and its lowest cell
} room;

// The piece's data.
typedef struct {
    uint8_t openings[CELLS]; // a bit for each sc_direction
    room rooms[CELLS];
    int room_count;
    uint64_t taken_cells; // a bit for each cell that is in a room
    bool has_stage_first; // which wing has which design
} monument;

static sc_pos place_of(int cell) {
    return (sc_pos){cell % COLUMNS, cell / STOREY, cell / COLUMNS % ROWS};
}

static int cell_at(sc_pos place) {
    static const sc_block_box lower = {{0, 0, 0}, {4, 1, 3}}, top = {{1, 2, 0}, {3, 2, 1}};
    return sc_block_box_contains(lower, place) || sc_block_box_contains(top, place)
               ? place.y * STOREY + place.z * COLUMNS + place.x
               : NO_CELL;
}

static int cell_beside(int cell, sc_direction side) {
    return cell_at(
        sc_step(place_of(cell), sc_same_axis(side, SC_NORTH) ? sc_opposite(side) : side));
}

// Returns whether that side leads to one of the two wings or to the penthouse. Those are never
// closed.
static bool leads_out(int cell, sc_direction side) {
    if (side == SC_UP)
        return cell == 2 * STOREY + 2;
    return side == SC_SOUTH && (cell == STOREY || cell == STOREY + COLUMNS - 1);
}

static bool is_open(const monument *grid, int cell, sc_direction side) {
    return grid->openings[cell] >> side & 1;
}

static sc_block_box cells_of(room part) {
    sc_pos low = place_of(part.cell);
    return (sc_block_box){low, sc_pos_add(low, sc_offset(shapes[part.kind].cells, -1, -1, -1))};
}

// Adds to `seen` every cell that can be reached from this one.
static uint64_t explore(const monument *grid, int cell, uint64_t seen) {
    seen |= 1ULL << cell;
    SC_EACH_SIDE (side) {
        int next = is_open(grid, cell, side) ? cell_beside(cell, side) : NO_CELL;
        if (next != NO_CELL && !(seen >> next & 1))
            seen = explore(grid, next, seen);
    }
    return seen;
}

static void toggle_opening(monument *grid, int cell, sc_direction side) {
    grid->openings[cell] ^= 1U << side;
    grid->openings[cell_beside(cell, side)] ^= 1U << sc_opposite(side);
}

// Closes up to two of a cell's sides, but none that is the only way between its two cells.
static void close_sides(monument *grid, int cell, sc_random *random) {
    for (int tries = 0, closed = 0; tries < 5 && closed < 2; tries++) {
        sc_direction side = (sc_direction)sc_random_below(random, SC_DIRECTIONS);
        int next = cell_beside(cell, side);
        if (next == NO_CELL || !is_open(grid, cell, side))
            continue;
        toggle_opening(grid, cell, side);
        if (explore(grid, cell, 0) >> next & 1)
            closed++;
        else
            toggle_opening(grid, cell, side);
    }
}

static void add_room(monument *grid, room part) {
    grid->rooms[grid->room_count++] = part;
    sc_block_box cells = cells_of(part);
    SC_EACH_POS (place, cells)
        grid->taken_cells |= 1ULL << cell_at(place);
}

// Returns the side through which a cell of a room must connect to the rest: down if it is on the
// upper level, and otherwise toward the room's first cell.
static sc_direction way_back(sc_block_box cells, sc_pos place) {
    if (place.y > cells.low.y)
        return SC_DOWN;
    return place.x > cells.low.x ? SC_WEST : SC_SOUTH;
}

// Returns whether each further cell that the room needs exists, is free and opens to the rest.
static bool has_space(const monument *grid, room part) {
    sc_block_box cells = cells_of(part);
    SC_EACH_POS (place, cells) {
        int cell = cell_at(place);
        sc_direction back = way_back(cells, place);
        if (cell != part.cell &&
            (cell == NO_CELL || grid->taken_cells >> cell & 1 || !is_open(grid, cell, back)))
            return false;
    }
    return true;
}

static room choose_room(const monument *grid, uint8_t cell, sc_random *random) {
    for (room part = {WIDE_HALL, cell}; part.kind < SPONGE_ROOM; part.kind++)
        if (has_space(grid, part))
            return part;
    bool opens_only_down = grid->openings[cell] >> SC_UP == 0;
    if (opens_only_down)
        return (room){SPONGE_ROOM, cell};
    return (room){NICHE_ROOM + sc_random_below(random, 3), cell};
}

static void plan_rooms(monument *grid, sc_random *random) {
    uint8_t order[CELLS];
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell_at(place_of(cell)) == NO_CELL)
            continue;
        order[count++] = (uint8_t)cell;
        SC_EACH_SIDE (side)
            if (cell_beside(cell, side) != NO_CELL || leads_out(cell, side))
                grid->openings[cell] |= 1U << side;
    }
    add_room(grid, (room){ENTRY, ENTRY_CELL});
    add_room(grid, (room){CORE, CORE_ROW * COLUMNS + sc_random_below(random, 4)});
    sc_shuffle_bytes(order, count, random);
    for (int i = 0; i < count; i++)
        close_sides(grid, order[i], random);
    for (int i = 0; i < count; i++)
        if (!(grid->taken_cells >> order[i] & 1))
            add_room(grid, choose_room(grid, order[i], random));
    grid->has_stage_first = sc_random_int(random) & 1;
}

// Returns the lowest block of a cell, in the piece's local coordinates.
static sc_pos corner_of(sc_pos place) {
    return (sc_pos){9 + 8 * place.x, 4 * place.y, 22 + 8 * place.z};
}

// Returns the flags that the plans for one cell of a room see.
static uint32_t cell_flags(const monument *grid, sc_block_box cells, sc_pos place) {
    int cell = cell_at(place);
    uint32_t joins = 0;
    SC_EACH_SIDE (side) {
        int next = cell_beside(cell, side);
        if (next != NO_CELL && sc_block_box_contains(cells, place_of(next)))
            joins |= 1U << side;
    }
    bool is_topmost = cell_beside(cell, SC_UP) == NO_CELL && !leads_out(cell, SC_UP);
    uint32_t flags = (grid->openings[cell] & ~joins) | joins << JOINS;
    if (place.y > cells.low.y)
        flags |= UPPER;
    else if (place.y > 0)
        flags |= HAS_FLOOR;
    if (is_topmost)
        flags |= HAS_ROOF;
    return flags;
}

static void build_cells(const sc_piece_writer *writer, const monument *grid, sc_block_box cells,
                        const sc_room_plan *plan) {
    SC_EACH_POS (place, cells) {
        sc_piece_writer inside = sc_piece_writer_at(writer, corner_of(place));
        sc_place_plan(&inside, plan, cell_flags(grid, cells, place));
    }
}

// Two in three blocks of the ceiling get a wet sponge, and one in four of those is two blocks long.
static void hang_sponges(const sc_piece_writer *writer) {
    sc_block_box ceiling = {{1, 3, 1}, {6, 3, 6}};
    SC_EACH_POS_YXZ (pos, ceiling) {
        if (sc_one_in(writer->random, 3))
            continue;
        sc_pos lowest = sc_one_in(writer->random, 4) ? sc_below(pos) : pos;
        sc_piece_writer_fill(writer, (sc_block_box){lowest, pos},
                             sc_default_state(SC_BLOCK_WET_SPONGE));
    }
}

// Draws whether a simple room has a central column. Each chunk draws for itself, so a column that a
// chunk border crosses may be only half there.
static bool draw_column(uint32_t openings, sc_random *random) {
    return sc_random_bool(random) && !(openings & (1U << SC_DOWN | 1U << SC_UP)) &&
           __builtin_popcount(openings) > 1;
}

static void build_room(const sc_piece_writer *writer, const sc_room_plan *plans,
                       const monument *grid, room part) {
    sc_block_box cells = cells_of(part);
    sc_block_box box = {corner_of(cells.low), sc_offset(corner_of(cells.high), 7, 3, 7)};
    if (!sc_block_boxes_intersect(box, writer->clip))
        return;
    sc_piece_writer inside = sc_piece_writer_at(writer, box.low);
    uint32_t flags = grid->openings[part.cell];
    if (part.kind < ENTRY)
        build_cells(writer, grid, cells, &plans[CELL_BOUNDS]);
    if (part.kind == SPONGE_ROOM)
        hang_sponges(&inside);
    if ((part.kind == POST_ROOM || part.kind == DARK_ROOM) && draw_column(flags, writer->random))
        flags |= HAS_COLUMN;
    sc_place_plan(&inside, &plans[part.kind], flags);
    if (part.kind < SPONGE_ROOM)
        build_cells(writer, grid, cells, &plans[shapes[part.kind].cell_walls]);
}

static void build_at(const sc_piece_writer *writer, sc_pos corner, const sc_room_plan *plan) {
    sc_piece_writer inside = sc_piece_writer_at(writer, corner);
    sc_place_plan(&inside, plan, 0);
}

static void place(sc_structure_piece *piece, sc_piece_context *context) {
    const sc_room_plan *plans = ((const monument_config *)context->config)->plans;
    const monument *grid = piece->data;
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    int32_t flood_y = MAX(writer.level->world->sea_level, LEAST_FLOOD_Y);
    sc_piece_writer_flood(&writer, (sc_block_box){{0, 0, 0}, {SIDE, flood_y - FLOOR_Y, SIDE}});
    sc_place_plan(&writer, &plans[OUTSIDE], 0);
    for (int i = 0; i < grid->room_count; i++)
        build_room(&writer, plans, grid, grid->rooms[i]);
    build_at(&writer, (sc_pos){1, 1, 1}, &plans[grid->has_stage_first ? STAGE : COURT]);
    build_at(&writer, (sc_pos){34, 1, 1}, &plans[grid->has_stage_first ? COURT : STAGE]);
    build_at(&writer, (sc_pos){22, 13, 22}, &plans[PENTHOUSE]);
}

static const sc_piece_kind building = {"omb", sizeof(monument), place, NULL};

static bool has_required_surroundings(sc_layout *layout) {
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
    if (!sc_layout_is_valid_biome_on_top(layout, SC_OCEAN_FLOOR_WG) ||
        !has_required_surroundings(layout))
        return false;
    sc_pos corner = sc_start_corner(layout, -SIDE / 2, FLOOR_Y);
    sc_block_box box = {corner, sc_offset(corner, SIDE - 1, HEIGHT - 1, SIDE - 1)};
    sc_structure_piece *piece =
        sc_add_piece(layout, &building, box, sc_random_heading(&layout->random), 0);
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
