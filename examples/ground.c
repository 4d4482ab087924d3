// Usage: ground WORLD X Y. Prints the ground at a point, then casts a ray from 50 m above it, down and to the east. The
// program links with either library.
#include <stdio.h>
#include <stdlib.h>

#include <landview.h>

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: ground WORLD X Y\n", stderr);
        return 2;
    }
    const double x = strtod(argv[2], NULL), y = strtod(argv[3], NULL);

    landview_error error;
    landview_world *world = landview_open(argv[1], NULL, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }

    landview_ground ground;
    if (landview_ground_at(world, x, y, &ground)) {
        printf("height %.6f, normal %.6f %.6f %.6f\n", ground.z, ground.normal.x, ground.normal.y, ground.normal.z);
        const landview_ray ray = {.origin = {x, y, ground.z + 50}, .direction = {1, 0, -1}};
        landview_hit hit;
        if (landview_cast_ground(world, &ray, &hit, &error) != LANDVIEW_OK)
            fprintf(stderr, "%s\n", error.message);
        else if (hit.kind == LANDVIEW_TERRAIN)
            printf("the line meets it after %.6f m\n", hit.distance);
    } else {
        puts("there is no ground there");
    }
    landview_close(world);
    return 0;
}
