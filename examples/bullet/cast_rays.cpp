// Loads an export into Bullet, and casts a ray straight down at each x,y,z of a CSV table. It prints the hits.
//
//     c++ cast_rays.cpp $(pkg-config --cflags --libs bullet) -o cast_rays
//     landview export scene.json --for bullet -o land > numbers.txt
//     ./cast_rays numbers.txt land.r32 < points.csv > hits.csv
//     landview compare scene.json --points hits.csv --axes gltf
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletCollisionCommon.h>

#include <cstdio>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using numbers = std::map<std::string, std::string>;

// Each of the numbers that landview printed is on an indented line, after its name.
numbers read_numbers(const char *path) {
    numbers found;
    std::ifstream file(path);
    for (std::string line, name; std::getline(file, line);) {
        std::istringstream words(line);
        if (line[0] == ' ' && words >> name >> std::ws)
            std::getline(words, found[name]);
    }
    if (found.count("heightStickWidth") == 0)
        throw std::runtime_error(std::string(path) + " is not what `landview export --for bullet` prints");
    return found;
}

btVector3 parse_vector(const std::string &text) {
    std::istringstream in(text);
    btScalar x = 0, y = 0, z = 0;
    char comma = 0;
    if (!(in >> x >> comma >> y >> comma >> z))
        throw std::runtime_error("expected x,y,z: " + text);
    return {x, y, z};
}

// The file is little-endian, as nearly every processor is.
std::vector<float> read_heights(const char *path, size_t count) {
    std::vector<float> heights(count);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char *>(heights.data()), static_cast<std::streamsize>(count * sizeof(float))))
        throw std::runtime_error(std::string(path) + " is missing or too short");
    return heights;
}

void cast_rays(const numbers &n, const char *heights_path) {
    const int width = std::stoi(n.at("heightStickWidth")), length = std::stoi(n.at("heightStickLength"));
    const btScalar low = std::stof(n.at("minHeight")), high = std::stof(n.at("maxHeight"));

    // Bullet does not copy the heights, so they must outlive the shape.
    const std::vector<float> heights = read_heights(heights_path, static_cast<size_t>(width) * length);
    btHeightfieldTerrainShape shape(width, length, heights.data(), low, high, std::stoi(n.at("upAxis")),
                                    n.at("flipQuadEdges") == "true");
    shape.setLocalScaling(parse_vector(n.at("setLocalScaling")));
    btCollisionObject terrain;
    terrain.setCollisionShape(&shape);
    terrain.getWorldTransform().setOrigin(parse_vector(n.at("setOrigin")));

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btCollisionWorld world(&dispatcher, &broad_phase, &configuration);
    world.addCollisionObject(&terrain);

    std::string line;
    std::getline(std::cin, line); // the header
    std::puts("x,y,z");
    while (std::getline(std::cin, line)) {
        const btVector3 point = parse_vector(line);
        const btVector3 from(point.x(), high + 1, point.z()), to(point.x(), low - 1, point.z());
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        world.rayTest(from, to, hit);
        if (hit.hasHit())
            std::printf("%.6f,%.6f,%.6f\n", from.x(), hit.m_hitPointWorld.y(), from.z());
    }
}

} // namespace

int main(int argc, char **argv) {
    try {
        if (argc != 3)
            throw std::runtime_error("usage: cast_rays NUMBERS.txt HEIGHTS.r32 < POINTS.csv");
        cast_rays(read_numbers(argv[1]), argv[2]);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
    return 0;
}
