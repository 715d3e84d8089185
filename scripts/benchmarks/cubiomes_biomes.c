// Asks cubiomes for the 4 by 96 by 4 biome cells of each overworld chunk in part of a square, for
// comparison with simctl's speed and results.
//
// Usage: SEED SIDE FIRST STEP [names]. It takes the chunks whose x is FIRST, FIRST + STEP and so
// on, so that several processes can share a square. With `names` it prints each section's 64 biomes
// on a line, and otherwise only a checksum.
#include <generator.h>
#include <stdio.h>
#include <stdlib.h>
#include <util.h>

int main(int count, char **arguments) {
    if (count < 5)
        return 2;
    long side = strtol(arguments[2], NULL, 10), sum = 0;
    int first = (int)strtol(arguments[3], NULL, 10), step = (int)strtol(arguments[4], NULL, 10);
    Generator generator;
    setupGenerator(&generator, MC_NEWEST, 0);
    applySeed(&generator, DIM_OVERWORLD, strtoull(arguments[1], NULL, 10));
    Range cells = {.scale = 4, .sx = 4, .sz = 4, .y = -16, .sy = 96};
    int *biomes = allocCache(&generator, cells);
    for (cells.x = first * 4; cells.x < side * 4; cells.x += step * 4) {
        for (cells.z = 0; cells.z < side * 4; cells.z += 4) {
            if (genBiomes(&generator, biomes, cells) != 0)
                return 1;
            for (int i = 0; i < 4 * 96 * 4; i++)
                sum += biomes[i];
            for (int i = 0; count > 5 && i < 4 * 96 * 4; i++)
                printf("%s%c", biome2str(MC_NEWEST, biomes[i]), i % 64 == 63 ? '\n' : ' ');
        }
    }
    if (count == 5)
        printf("%ld\n", sum);
    free(biomes);
    return 0;
}
