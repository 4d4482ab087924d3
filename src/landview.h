// landview's ground, for other programs: the very triangles that it draws, queries and walks on.
//
//     landview_error error;
//     landview_world *world = landview_open("hills.png", &(landview_options){.cell_size = {2, 2}}, &error);
//     if (!world)
//         return fprintf(stderr, "%s\n", error.message);
//     printf("%f\n", landview_height(world, 110, 26));
//     landview_hit hit;
//     landview_ray ray = {.origin = {0, 0, 80}, .direction = {1, 1, -0.3}};
//     if (landview_cast(world, &ray, &hit, &error) == LANDVIEW_OK && hit.kind != LANDVIEW_NOTHING)
//         printf("%f m away\n", hit.distance);
//     landview_close(world);
//
// Libraries. Link one of two. `landview` opens any world. `landview-core` needs only zlib, opens only dat files, and
// lacks landview_cast. What both can do, they do with the same code. Neither needs SDL or GL.
//
// Units. Metres. X is east, Y north and Z up. Where a scene moves or turns the land, points are in the scene's frame.
// Text is UTF-8.
//
// Ownership. The caller owns every argument, and none need outlive its call but `user`. Only a world needs freeing.
//
// Threads. Any number of threads may call anything at once, on one world or on several. The exception is that nothing
// else may be using a world when it is closed. No answer depends on what was asked before.
//
// Failure. Nothing here prints, exits, or sets a signal handler, and nothing depends on the locale or changes it for
// good. A call that can fail takes an `error`, which may be NULL, and is written only on failure.
//
// What a host should know. Opening a world, and its first ray, may use a thread for each core, and end them before they
// return. A dat world keeps its files open, and reads from them as it is asked. If a scene names model files,
// landview_open starts one process to read them, so that a damaged one cannot crash the host. Its program is
// landview-1/landview-importer in the library's own folder. The host gets a SIGCHLD, and should leave that child for
// landview_open to wait for. Nothing else starts a process.
//
// Later releases. They keep every function, number and layout here. They may add statuses and kinds, and give a
// meaning to reserved members, so start each struct that you fill in with zero.
#ifndef LANDVIEW_H
#define LANDVIEW_H

#include <stddef.h>
#include <stdint.h>

#if defined(LANDVIEW_EXPORTING) && defined(_WIN32)
#define LANDVIEW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LANDVIEW_API __attribute__((visibility("default")))
#else
#define LANDVIEW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The release of the library that has been loaded, such as "1.2.0".
LANDVIEW_API const char *landview_version(void);

typedef int32_t landview_status;

enum {
    LANDVIEW_OK = 0,
    LANDVIEW_ERROR_ARGUMENT = 1,    // the request itself is wrong
    LANDVIEW_ERROR_IO = 2,          // the system refused a read
    LANDVIEW_ERROR_MISSING = 3,     // no such file, record or landblock
    LANDVIEW_ERROR_WRONG_KIND = 4,  // the file is something else
    LANDVIEW_ERROR_CORRUPT = 5,     // the right kind of file, but cut short or damaged
    LANDVIEW_ERROR_UNSUPPORTED = 6, // valid, but not something that this library does
    LANDVIEW_ERROR_LIMIT = 7,       // past a size limit
    LANDVIEW_ERROR_MEMORY = 8
};

typedef struct landview_error {
    landview_status code;
    char message[2048]; // one printable line, "file: place: cause". Its wording may change
} landview_error;

typedef struct landview_vec3 {
    double x, y, z;
} landview_vec3;

// Worlds

typedef struct landview_world landview_world;

// Zero is the default for each. Those after `user` are the program's options of the same names, and replace a scene
// file's own. They are an error with dat files, except `water_level` and `text_encoding`; the core library takes none
// of them.
typedef struct landview_options {
    // Is told of each fault that does not stop the work, such as a damaged record. Default: nobody is. It may be
    // called during any call on the world, from any thread, and in the C locale. It must not call this library.
    void (*warn)(void *user, const char *message);
    void *user;

    double cell_size[2];    // between samples, east and north. Default: the file's own, else 24
    double height_range[2]; // of black and of white. Default: 0 to a tenth of the longer side
    double height_scale;    // multiplies every height. Default: 1
    double nodata;          // with `has_nodata`: a stored value that marks a sample as missing
    double water_level;     // with `has_water_level`: the sea, which only rays meet
    int32_t has_nodata, has_water_level;
    int32_t flip_y;            // not 0: the heightmap's first row is south
    int32_t populate;          // not 0: grow villages, roads and woods
    int32_t raw_size[2];       // columns and rows of a file with no header. Default: a square
    const char *raw_type;      // its samples: "u8", "u16le", "u16be", "i16le", "i16be", "f32le" or "f32be"
    const char *encoding;      // how colours hold height: "grey", "terrain-rgb", "terrarium" or "gsi"
    const char *text_encoding; // of a scene or grid with no byte-order mark, as iconv names it. Default: UTF-8
    uint64_t reserved[15];
} landview_options;

// `path` is a folder of dat files or one of them, a heightmap, a scene file, or "demo" for the demo island.
// `options` may be NULL. Gives NULL on failure.
LANDVIEW_API landview_world *landview_open(const char *path, const landview_options *options, landview_error *error);

// NULL will do.
LANDVIEW_API void landview_close(landview_world *world);

// The land is a grid of cells, and a landblock is 8 x 8 of them. Before any scene moves it, landblock (bx, by) has its
// south-west corner at (8 * bx * cell_size[0], 8 * by * cell_size[1]).
typedef struct landview_grid {
    double cell_size[2];                   // east and north
    double min[2], max[2];                 // x and y of the map's corners, before any scene moves it
    int32_t first_block[2], last_block[2]; // bx and by, both ends included
    uint64_t reserved[8];
} landview_grid;

LANDVIEW_API landview_status landview_get_grid(const landview_world *world, landview_grid *grid, landview_error *error);

// Heights. These are the answers of `landview height`. There is no ground off the map, on a missing landblock, in a
// scene's holes and cellars, or at a point that is not finite; edges and rims are ground. Where there is none, and
// for a NULL world, the height and all of the normal are NaN.

typedef struct landview_ground {
    double z;
    landview_vec3 normal; // of the triangle's upper side, of unit length
} landview_ground;

LANDVIEW_API double landview_height(const landview_world *world, double x, double y);

// The same with the normal. Gives 1 where there is ground, and otherwise 0. `ground` may be NULL.
LANDVIEW_API int32_t landview_ground_at(const landview_world *world, double x, double y, landview_ground *ground);

// For `count` points, as x, y, x, y... `heights` gets `count` answers, and so does `normals` unless it is NULL. The
// arrays must not overlap. Without normals, on a heightmap that is neither moved nor cut, it beats asking one by one.
LANDVIEW_API landview_status landview_heights(const landview_world *world, const double *xy, size_t count,
                                              double *heights, landview_vec3 *normals, landview_error *error);

// Rays. The first one on a world reads all of its land.

enum {
    LANDVIEW_NOTHING = 0,
    LANDVIEW_TERRAIN = 1 << 1,
    LANDVIEW_BUILDING = 1 << 2,
    LANDVIEW_ROOM = 1 << 3,
    LANDVIEW_OBJECT = 1 << 4, // furniture too
    LANDVIEW_SCENERY = 1 << 5,
    LANDVIEW_WATER = 1 << 6,
    LANDVIEW_LINING = 1 << 7 // of a scene's cellar
};

typedef struct landview_ray {
    landview_vec3 origin;    // within 1e10 of zero
    landview_vec3 direction; // of any length but zero
    double reach;            // how far it goes. Zero is without end
    uint32_t kinds;          // those that it can meet, joined by |. Zero is all
    uint32_t reserved[3];
} landview_ray;

// A miss is no failure: its kind is LANDVIEW_NOTHING, and its distance, point and normal are NaN.
typedef struct landview_hit {
    uint32_t kind;
    uint32_t room;   // the id of the dat room that was met, or whose furniture was; or 0
    double distance; // metres from the origin
    landview_vec3 point;
    landview_vec3 normal; // of unit length: of the terrain's upper side, and of anything else on the side that was met
    uint64_t reserved[8];
} landview_hit;

// The first thing that a ray meets, from either side, as `landview ray` gives it. It passes through holes and cellars,
// and through the terrain inside a room. A dungeon is there only for a ray that starts in it. Things are loaded as rays
// come near them, and about 100 MiB of them may be kept for each thread that casts at the same time.
// Not in the core library.
LANDVIEW_API landview_status landview_cast(const landview_world *world, const landview_ray *ray, landview_hit *hit,
                                           landview_error *error);

// The same against just the ground that landview_height gives, whatever `kinds` says. It knows nothing of rooms, so it
// meets the terrain that runs through a dat cellar. After the first, it takes no lock and no memory.
LANDVIEW_API landview_status landview_cast_ground(const landview_world *world, const landview_ray *ray,
                                                  landview_hit *hit, landview_error *error);

// Meshes

enum { LANDVIEW_MESH_VERTICES = 384 };

// Every three vertices are a triangle, counter-clockwise from above, and cell cy * 8 + cx is vertices 6 * cell to
// 6 * cell + 5. Every cell is always there: holes and cellars are not cut out, and cells past the map's edge have no
// area. Heights are true. The program draws them 1 cm lower, so that a floor at ground level shows.
typedef struct landview_mesh {
    landview_vec3 origin;                           // the landblock's south-west corner, at the land's height 0
    landview_vec3 vertices[LANDVIEW_MESH_VERTICES]; // from there, so that floats can hold them: add `origin` to each
} landview_mesh;

// Fails with LANDVIEW_ERROR_MISSING where the world has no such landblock.
LANDVIEW_API landview_status landview_block_mesh(const landview_world *world, int32_t bx, int32_t by,
                                                 landview_mesh *mesh, landview_error *error);

// Raw height bytes, for a program that reads the dat files itself. These need no world, and give a dat world's answers.
//
// `bytes` are a LandBlock record's 81 heights in file order, 9 * east + north, and `table` is the Region's 256 heights.
// Landblock 0xA9B4 has bx 0xA9 and by 0xB4; each is from 0 to 254. They decide how its cells are split.

// The table of the game's final files.
LANDVIEW_API void landview_usual_height_table(float table[256]);

// As landview_ground_at, with x and y from the landblock's south-west corner, 0 to 192. A wrong argument is no ground.
LANDVIEW_API int32_t landview_bytes_ground_at(const uint8_t bytes[81], const float table[256], int32_t bx, int32_t by,
                                              double x, double y, landview_ground *ground);

LANDVIEW_API landview_status landview_bytes_mesh(const uint8_t bytes[81], const float table[256], int32_t bx,
                                                 int32_t by, landview_mesh *mesh, landview_error *error);

#ifdef __cplusplus
}
#endif

#endif
