// Usage: bench_terrain_osg FILE. See terrain_views.h. It draws 256 osgTerrain tiles at full resolution, because
// osgTerrain has no LOD unless a paged database has been baked for it.
#include <SDL.h>
#include <osg/CullFace>
#include <osgTerrain/GeometryTechnique>
#include <osgTerrain/Terrain>
#include <osgViewer/Viewer>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <vector>

#include "bench/terrain_views.h"

namespace {

constexpr int TILE_CELLS = 64, TILES = (TERRAIN_SIDE - 1) / TILE_CELLS;

double milliseconds_now() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

osg::ref_ptr<osgTerrain::TerrainTile> make_tile(const std::vector<uint16_t> &centimetres, int x, int y) {
    const osg::ref_ptr<osg::HeightField> field = new osg::HeightField;
    field->allocate(TILE_CELLS + 1, TILE_CELLS + 1);
    for (int j = 0; j <= TILE_CELLS; j++)
        for (int i = 0; i <= TILE_CELLS; i++)
            field->setHeight(i, j,
                             centimetres[(TERRAIN_SIDE - 1 - y * TILE_CELLS - j) * TERRAIN_SIDE + x * TILE_CELLS + i] /
                                 100.0F);
    const double width = TILE_CELLS * TERRAIN_CELL;
    const osg::ref_ptr<osgTerrain::Locator> locator = new osgTerrain::Locator;
    locator->setCoordinateSystemType(osgTerrain::Locator::PROJECTED);
    locator->setTransformAsExtents(x * width, y * width, (x + 1) * width, (y + 1) * width);
    const osg::ref_ptr<osgTerrain::HeightFieldLayer> layer = new osgTerrain::HeightFieldLayer(field);
    layer->setLocator(locator);
    osg::ref_ptr<osgTerrain::TerrainTile> tile = new osgTerrain::TerrainTile;
    tile->setLocator(locator);
    tile->setElevationLayer(layer);
    tile->setTerrainTechnique(new osgTerrain::GeometryTechnique);
    return tile;
}

void draw(osgViewer::Viewer &viewer, int view, std::vector<uint32_t> &pixels) {
    const double *e = TERRAIN_VIEWS[view].eye, *l = TERRAIN_VIEWS[view].look;
    viewer.getCamera()->setViewMatrixAsLookAt({e[0], e[1], e[2]}, {l[0], l[1], l[2]}, {0, 0, 1});
    viewer.frame();
    glReadPixels(0, 0, IMAGE_WIDTH, IMAGE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

} // namespace

int main(int argc, char **argv) {
    const double start = milliseconds_now();
    std::vector<uint16_t> centimetres(size_t{TERRAIN_SIDE} * TERRAIN_SIDE);
    std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
    if (!file.read(reinterpret_cast<char *>(centimetres.data()),
                   static_cast<std::streamsize>(2 * centimetres.size())) ||
        SDL_VideoInit("offscreen") != 0 || SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24) != 0 ||
        !SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, IMAGE_WIDTH, IMAGE_HEIGHT, SDL_WINDOW_OPENGL)))
        return 2;
    const osg::ref_ptr<osgTerrain::Terrain> terrain = new osgTerrain::Terrain;
    for (int i = 0; i < TILES * TILES; i++)
        terrain->addChild(make_tile(centimetres, i % TILES, i / TILES));
    terrain->getOrCreateStateSet()->setAttributeAndModes(new osg::CullFace);
    osgViewer::Viewer viewer;
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, IMAGE_WIDTH, IMAGE_HEIGHT);
    viewer.getCamera()->setProjectionMatrixAsPerspective(IMAGE_FOV, 1.0 * IMAGE_WIDTH / IMAGE_HEIGHT, 1, 1e5);
    viewer.getCamera()->setClearColor({1, 0, 1, 1});
    viewer.setSceneData(terrain);
    std::vector<uint32_t> pixels(size_t{IMAGE_WIDTH} * IMAGE_HEIGHT);
    draw(viewer, 0, pixels);
    std::printf("{\"first_ms\": %f", milliseconds_now() - start);
    for (int view = 0; view < 2; view++) {
        std::vector<double> times(TIMED_FRAMES);
        for (double &time : times) {
            time = -milliseconds_now();
            draw(viewer, view, pixels);
            time += milliseconds_now();
        }
        std::sort(times.begin(), times.end());
        const long covered =
            std::count_if(pixels.begin(), pixels.end(), [](uint32_t pixel) { return pixel != 0xFFFF00FF; });
        std::printf(", \"%s_ms\": %f, \"%s_pixels\": %ld", TERRAIN_VIEWS[view].name, times[TIMED_FRAMES / 2],
                    TERRAIN_VIEWS[view].name, covered);
    }
    std::puts("}");
    return 0;
}
