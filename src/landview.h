// landview's C API: terrain heights, ray casts and meshes, from the same triangles that the viewer draws and walks on.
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
// has no landview_cast. The functions that both have share their code. Neither needs SDL or GL.
//
// Units. Lengths are in metres. X is east, Y north and Z up. If a scene moves or rotates the terrain, points are in the
// scene's coordinates. Text is UTF-8.
//
// Ownership. The caller owns every argument, and only `user` must outlive its call. Only a world needs to be freed.
//
// Threads. Any number of threads may call any function at once, on one world or on several. The exception is that no
// other call may be using a world when it is closed. No result depends on earlier calls.
//
// Errors. The library never prints, exits or installs a signal handler. It does not depend on the locale, and leaves it
// as it found it. A call that can fail takes an `error`, which may be NULL and is written only on failure.
//
// Effects on the host. Opening a world, and its first ray cast, may start a thread for each core; these end before the
// call returns. So may a query of a heightmap that is read on demand. Such a world, like a dat world, keeps files open.
// If a scene refers to model files, landview_open starts one child process to read them, so that a damaged file cannot
// crash the host. The program is landview-1/landview-importer in the library's own folder. The host receives a SIGCHLD,
// and should leave that child for landview_open to wait for. No other call starts a process. A file that needs GDAL,
// such as a GeoTIFF, loads it into the host for good, and turns off its network file systems and PROJ's downloads for
// the whole process.
//
// Compatibility. Later releases keep every function, constant and struct layout in this header. They may add statuses
// and kinds, and give a meaning to reserved members, so zero-initialise each struct that you fill in.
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

// The version of the loaded library, such as "1.2.0".
LANDVIEW_API const char *landview_version(void);

typedef int32_t landview_status;

enum {
    LANDVIEW_OK = 0,
    LANDVIEW_ERROR_ARGUMENT = 1,    // an invalid argument or option
    LANDVIEW_ERROR_IO = 2,          // a read failed
    LANDVIEW_ERROR_MISSING = 3,     // no such file, record or landblock
    LANDVIEW_ERROR_WRONG_KIND = 4,  // the file is in another format
    LANDVIEW_ERROR_CORRUPT = 5,     // the right format, but truncated or damaged
    LANDVIEW_ERROR_UNSUPPORTED = 6, // valid, but not supported by this library
    LANDVIEW_ERROR_LIMIT = 7,       // exceeds a size limit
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

// A zero member selects its default. The members after `user` match the program's options of the same names, and
// override a scene file's settings. With dat files they are an error, except `water_level` and `text_encoding`. The
// core library accepts none of them.
typedef struct landview_options {
    // Receives each warning, such as a damaged record. By default warnings are discarded. It may be called during any
    // call on the world, from any thread, and in the C locale. It must not call this library.
    void (*warn)(void *user, const char *message);
    void *user;

    double cell_size[2];    // between samples, east and north. Default: the file's own, else 24
    double height_range[2]; // heights of black and white. Default: 0 to a tenth of the longer side
    double height_scale;    // multiplies every height. Default: 1
    double nodata;          // with `has_nodata`: a stored value that marks a sample as missing
    double water_level;     // with `has_water_level`: the height of the sea, which only rays hit, or NaN for none
    int32_t has_nodata, has_water_level;
    int32_t flip_y;            // non-zero: the heightmap's first row is the southernmost
    int32_t populate;          // non-zero: generate villages, roads and woods
    int32_t raw_size[2];       // columns and rows of a file with no header. Default: a square
    const char *raw_type;      // its sample type: "u8", "u16le", "u16be", "i16le", "i16be", "f32le" or "f32be"
    const char *encoding;      // how colours encode height: "grey", "terrain-rgb", "terrarium" or "gsi"
    const char *text_encoding; // of a scene or grid with no byte-order mark, as iconv names it. Default: UTF-8
    const char *crs;           // of a DEM that has none or a wrong one, such as "EPSG:25832"
    const char *diagonals;     // how cells are split into triangles: "game", "sw-ne", "se-nw" or "alternate"
    uint64_t reserved[13];
} landview_options;

// `path` is a folder of dat files, one dat file, a heightmap (DEM), a folder of heightmap tiles, a scene file, or
// "demo" for the demo island. `options` may be NULL. Returns NULL on failure.
//
// A heightmap of over 268 million samples is read on demand, and about 200 MiB of it is cached. Any call may then wait
// for a file. If a read fails, there is no ground there, and the calls that are running at the time and return a status
// fail. The first failure is also a warning.
LANDVIEW_API landview_world *landview_open(const char *path, const landview_options *options, landview_error *error);

// Accepts NULL.
LANDVIEW_API void landview_close(landview_world *world);

// The terrain is a grid of cells, and a landblock is 8 x 8 cells. Before a scene's placement is applied, landblock (bx,
// by) has its south-west corner at (8 * bx * cell_size[0], 8 * by * cell_size[1]).
typedef struct landview_grid {
    double cell_size[2];                   // east and north
    double min[2], max[2];                 // x and y of the map's corners, before a scene's placement
    int32_t first_block[2], last_block[2]; // bx and by, both ends included
    uint64_t reserved[8];
} landview_grid;

LANDVIEW_API landview_status landview_get_grid(const landview_world *world, landview_grid *grid, landview_error *error);

// Real land. A DEM that has a coordinate reference system (CRS) knows its longitudes and latitudes, in degrees of WGS
// 84 or of its own planet. These three functions are not in the core library.

// The CRS as a code such as "EPSG:32611", or else its name. It is valid until the world is closed. NULL if there is
// none.
LANDVIEW_API const char *landview_crs(const landview_world *world);

// Convert `count` points between x, y, x, y... and longitude, latitude, longitude, latitude... The two arrays may be
// the same one. A point that cannot be converted becomes NaN. They fail with LANDVIEW_ERROR_UNSUPPORTED without a CRS.
LANDVIEW_API landview_status landview_to_lon_lat(const landview_world *world, const double *xy, size_t count,
                                                 double *lon_lat, landview_error *error);
LANDVIEW_API landview_status landview_from_lon_lat(const landview_world *world, const double *lon_lat, size_t count,
                                                   double *xy, landview_error *error);

// Heights. These give the same results as `landview height`. There is no ground off the map, on a missing landblock, in
// a wide void at the edge of a DEM, in a scene's holes and cellars, or at a point that is not finite. Edges and rims
// count as ground. Where there is no ground, and for a NULL world, the height and every component of the normal are
// NaN. A heightmap of over 16385 x 16385 samples is read on demand. If such a read fails, the functions that return a
// status fail, the others find no ground, and the first failure gives a warning.

typedef struct landview_ground {
    double z;
    landview_vec3 normal; // of the triangle's upper side, of unit length
} landview_ground;

LANDVIEW_API double landview_height(const landview_world *world, double x, double y);

// Also gives the normal. Returns 1 where there is ground, and otherwise 0. `ground` may be NULL.
LANDVIEW_API int32_t landview_ground_at(const landview_world *world, double x, double y, landview_ground *ground);

// Queries `count` points, stored as x, y, x, y... `heights` receives `count` results, and so does `normals` unless it
// is NULL. The arrays must not overlap. Without normals, on a heightmap with no placement, holes or cellars, this is
// faster than one call for each point.
LANDVIEW_API landview_status landview_heights(const landview_world *world, const double *xy, size_t count,
                                              double *heights, landview_vec3 *normals, landview_error *error);

// Ray casts. The first cast on a world reads all of its terrain, unless that is read on demand.

enum {
    LANDVIEW_NOTHING = 0,
    LANDVIEW_TERRAIN = 1 << 1,
    LANDVIEW_BUILDING = 1 << 2,
    LANDVIEW_ROOM = 1 << 3,
    LANDVIEW_OBJECT = 1 << 4, // furniture too
    LANDVIEW_SCENERY = 1 << 5,
    LANDVIEW_WATER = 1 << 6,
    LANDVIEW_LINING = 1 << 7, // the walls and floor of a scene's cellar
    LANDVIEW_SPAWN = 1 << 8   // what a scene's server content places
};

typedef struct landview_ray {
    landview_vec3 origin;    // within 1e10 of zero
    landview_vec3 direction; // of any non-zero length
    double reach;            // the maximum distance, or zero for no limit
    uint32_t kinds;          // the kinds that the ray can hit, combined with |, or zero for all
    uint32_t reserved[3];
} landview_ray;

// A miss is not an error: its kind is LANDVIEW_NOTHING, and its distance, point and normal are NaN.
typedef struct landview_hit {
    uint32_t kind;
    uint32_t room;   // the id of the dat room that was hit, or whose furniture was hit; otherwise 0
    double distance; // metres from the origin
    landview_vec3 point;
    landview_vec3 normal; // unit length. For terrain it is of the upper side; otherwise of the side that was hit
    uint64_t reserved[8];
} landview_hit;

// Finds the first surface that a ray hits, from either side, as `landview ray` does. The ray passes through holes and
// cellars, and through terrain that is inside a room. Only a ray that starts in a dungeon can hit that dungeon. Objects
// are loaded as rays approach them, and about 100 MiB may be cached for each thread that casts concurrently. Not in the
// core library.
LANDVIEW_API landview_status landview_cast(const landview_world *world, const landview_ray *ray, landview_hit *hit,
                                           landview_error *error);

// Casts against only the ground that landview_height gives, and ignores `kinds`. It also ignores rooms, so it hits
// terrain that runs through a dat cellar. After the first call it takes no lock and allocates no memory, unless
// the terrain is read on demand.
LANDVIEW_API landview_status landview_cast_ground(const landview_world *world, const landview_ray *ray,
                                                  landview_hit *hit, landview_error *error);

// Meshes

enum { LANDVIEW_MESH_VERTICES = 384 };

// Every three vertices form a triangle, counter-clockwise from above. Cell cy * 8 + cx is vertices 6 * cell to 6 * cell
// + 5. Every cell is always present: holes and cellars are not cut out, and cells past the map's edge, or with no land,
// are degenerate. The heights are exact; the program draws them 1 cm lower, so that a floor at ground level is visible.
typedef struct landview_mesh {
    landview_vec3 origin;                           // the landblock's south-west corner, at terrain height 0
    landview_vec3 vertices[LANDVIEW_MESH_VERTICES]; // relative to `origin`, so that they keep precision as floats
} landview_mesh;

// Fails with LANDVIEW_ERROR_MISSING where the world has no such landblock.
LANDVIEW_API landview_status landview_block_mesh(const landview_world *world, int32_t bx, int32_t by,
                                                 landview_mesh *mesh, landview_error *error);

// Raw height bytes, for a program that reads the dat files itself. These functions need no world, and give the same
// results as a dat world.
//
// `bytes` are a LandBlock record's 81 heights in file order, 9 * east + north, and `table` is the Region's 256 heights.
// Landblock 0xA9B4 has bx 0xA9 and by 0xB4; each is from 0 to 254. bx and by determine the cells' diagonals.

// Fills in the height table of the game's final release.
LANDVIEW_API void landview_usual_height_table(float table[256]);

// Like landview_ground_at, with x and y measured from the landblock's south-west corner, 0 to 192. Returns 0 for an
// invalid argument.
LANDVIEW_API int32_t landview_bytes_ground_at(const uint8_t bytes[81], const float table[256], int32_t bx, int32_t by,
                                              double x, double y, landview_ground *ground);

LANDVIEW_API landview_status landview_bytes_mesh(const uint8_t bytes[81], const float table[256], int32_t bx,
                                                 int32_t by, landview_mesh *mesh, landview_error *error);

#ifdef __cplusplus
}
#endif

#endif
