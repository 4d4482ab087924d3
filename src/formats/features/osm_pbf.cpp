// Reading the ids and references of a .pbf file, which GDAL does not show. libosmium's reader would do that, but it can
// start curl and call exit(), which the library must not.
#include <cstdio>
#include <protozero/pbf_reader.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>
#include <zlib.h>

extern "C" {
#include "formats/features/osm_references.h"
}

namespace {

using protozero::pbf_reader;
using id_list = std::vector<int64_t>;

// The fields of OpenStreetMap's fileformat.proto and osmformat.proto, by message.
constexpr uint32_t HEADER_TYPE = 1, HEADER_DATA_SIZE = 3;
constexpr uint32_t BLOB_RAW = 1, BLOB_RAW_SIZE = 2, BLOB_ZLIB = 3;
constexpr uint32_t BLOCK_STRINGS = 1, BLOCK_GROUP = 2, STRING = 1;
constexpr uint32_t GROUP_NODE = 1, GROUP_DENSE_NODES = 2, GROUP_WAY = 3, GROUP_RELATION = 4;
constexpr uint32_t ID = 1, KEYS = 2, VALUES = 3, WAY_NODES = 8, MEMBER_IDS = 9, MEMBER_TYPES = 10;

constexpr uint32_t MEMBER_IS_WAY = 1;
constexpr uint64_t MAX_BLOB_SIZE = 32 << 20;

void require(bool condition, const char *cause) {
    if (!condition)
        throw std::runtime_error(cause);
}

// The next three give zero or nothing if the message lacks the field.
uint64_t number_in(pbf_reader message, uint32_t field) {
    return message.next(field, protozero::pbf_wire_type::varint) ? message.get_uint64() : 0;
}

std::string_view bytes_in(pbf_reader message, uint32_t field) {
    const protozero::data_view view =
        message.next(field, protozero::pbf_wire_type::length_delimited) ? message.get_view() : protozero::data_view();
    return {view.data(), view.size()};
}

std::vector<uint64_t> numbers_in(pbf_reader message, uint32_t field) {
    std::vector<uint64_t> numbers;
    while (message.next(field, protozero::pbf_wire_type::length_delimited))
        for (const uint64_t number : message.get_packed_uint64())
            numbers.push_back(number);
    return numbers;
}

// Each is stored as its difference from the last.
id_list ids_in(pbf_reader message, uint32_t field) {
    id_list ids;
    uint64_t sum = 0;
    for (const uint64_t delta : numbers_in(message, field)) {
        sum += static_cast<uint64_t>(protozero::decode_zigzag64(delta));
        ids.push_back(static_cast<int64_t>(sum));
    }
    return ids;
}

pbf_reader message_of(std::string_view bytes) {
    return {bytes.data(), bytes.size()};
}

bool add_relation(lv_osm_references *references, pbf_reader relation, const std::vector<std::string> &strings) {
    const std::vector<uint64_t> keys = numbers_in(relation, KEYS), values = numbers_in(relation, VALUES),
                                types = numbers_in(relation, MEMBER_TYPES);
    bool is_multipolygon = false;
    for (size_t i = 0; i < keys.size(); i++)
        is_multipolygon |= strings.at(keys[i]) == "type" && strings.at(values.at(i)) == "multipolygon";
    const id_list members = ids_in(relation, MEMBER_IDS);
    id_list ways;
    for (size_t i = 0; i < members.size(); i++)
        if (types.at(i) == MEMBER_IS_WAY)
            ways.push_back(members[i]);
    return !is_multipolygon || lv_osm_references_add_multipolygon(
                                   references, static_cast<int64_t>(number_in(relation, ID)), ways.data(), ways.size());
}

bool add_group(lv_osm_references *references, pbf_reader group, const std::vector<std::string> &strings) {
    bool ok = true;
    while (ok && group.next()) {
        require(group.wire_type() == protozero::pbf_wire_type::length_delimited, "a group is damaged");
        const uint32_t field = group.tag();
        const pbf_reader object = group.get_message();
        if (field == GROUP_NODE) {
            ok = lv_osm_references_add_node(references, protozero::decode_zigzag64(number_in(object, ID)));
        } else if (field == GROUP_DENSE_NODES) {
            for (const int64_t id : ids_in(object, ID))
                ok = ok && lv_osm_references_add_node(references, id);
        } else if (field == GROUP_WAY) {
            const id_list nodes = ids_in(object, WAY_NODES);
            ok = lv_osm_references_add_way(references, static_cast<int64_t>(number_in(object, ID)), nodes.data(),
                                           nodes.size());
        } else if (field == GROUP_RELATION) {
            ok = add_relation(references, object, strings);
        }
    }
    return ok;
}

void add_block(lv_osm_references *references, pbf_reader block) {
    std::vector<std::string> strings;
    for (pbf_reader table = message_of(bytes_in(block, BLOCK_STRINGS));
         table.next(STRING, protozero::pbf_wire_type::length_delimited);)
        strings.push_back(table.get_string());
    while (block.next(BLOCK_GROUP, protozero::pbf_wire_type::length_delimited))
        require(add_group(references, block.get_message(), strings), "out of memory");
}

std::string unpack(pbf_reader blob) {
    const std::string_view raw = bytes_in(blob, BLOB_RAW), packed = bytes_in(blob, BLOB_ZLIB);
    if (!raw.empty())
        return std::string(raw);
    require(!packed.empty(), "it is not compressed with zlib");
    require(number_in(blob, BLOB_RAW_SIZE) <= MAX_BLOB_SIZE, "it is larger than the format allows");
    std::string bytes(number_in(blob, BLOB_RAW_SIZE), '\0');
    auto size = static_cast<uLongf>(bytes.size());
    require(uncompress(reinterpret_cast<Bytef *>(bytes.data()), &size, reinterpret_cast<const Bytef *>(packed.data()),
                       static_cast<uLong>(packed.size())) == Z_OK,
            "it is damaged");
    return bytes;
}

std::string_view take(std::string_view &rest, uint64_t size) {
    require(size <= rest.size(), "the file is cut short");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
}

} // namespace

bool lv_osm_references_add_pbf(lv_osm_references *references, const char *bytes, size_t size, char *cause,
                               size_t cause_size) {
    size_t start = 0;
    try {
        for (std::string_view rest(bytes, size); !rest.empty(); start = size - rest.size()) {
            uint64_t header_size = 0;
            for (const char byte : take(rest, 4))
                header_size = header_size << 8 | static_cast<uint8_t>(byte);
            const pbf_reader header = message_of(take(rest, header_size));
            const pbf_reader blob = message_of(take(rest, number_in(header, HEADER_DATA_SIZE)));
            if (bytes_in(header, HEADER_TYPE) == "OSMData")
                add_block(references, message_of(unpack(blob)));
        }
        return true;
    } catch (const std::exception &error) {
        std::snprintf(cause, cause_size, "the PBF block at byte %llu: %s", static_cast<unsigned long long>(start),
                      error.what());
        return false;
    }
}
