// Math.sin and Math.cos where the last bit decides, as when a block lies exactly on a circle.
#pragma once

typedef struct {
    double sine, cosine;
} sc_heading;

// The nearest doubles, for an angle within two turns of 0. It is far slower than sc_fine_sin.
sc_heading sc_heading_of(double radians);
