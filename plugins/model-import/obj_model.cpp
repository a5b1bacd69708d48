// tinyobjloader reads the MTL. It is not used for the OBJ, as it wraps a face's corner count at
// 256, reads a bad number as 0, and forgets the name of a material that its library lacks.
#include "obj.hpp"
#include "polygons.hpp"

#include <sconce/cpp/pixels.hpp>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <unordered_map>

namespace sconce::model_import {
namespace {

constexpr uint32_t absent = UINT32_MAX;
constexpr size_t max_corners = 1'000'000;

struct Corner {
    uint32_t position = 0;
    uint32_t uv = absent;
    uint32_t normal = absent; ///< Among those that are read.
    uint32_t made = absent;   ///< Among those that are made, for a face that lacks any.
};

class ObjReader {
public:
    ObjReader(Source& source, bool geometry) : _source(source), _geometry(geometry) {}

    Model read() {
        std::string_view text = plain_text(_source.bytes());
        if (text.find('\0') != std::string_view::npos) {
            _source.refuse("MDL001", "this is not a Wavefront OBJ file in UTF-8",
                           "Export it again, or give it another extension.");
        }

        std::string joined;
        while (!text.empty()) {
            const std::string_view line = take_line(text);
            ++_line;
            if (line.ends_with('\\') && !line.starts_with('#') && !text.empty()) {
                joined.append(line.substr(0, line.size() - 1)) += ' ';
            } else {
                read_statement(joined.empty() ? line : joined.append(line));
                joined.clear();
            }
        }

        Model model{.library = read_mtl(_source, _libraries, _names), .meshes = {Mesh()}};
        for (auto& [key, corners] : _groups) {
            const auto [material, mode] = key;
            const bool mapped = material >= 0 && model.library.materials[material].tangent_uvs();
            model.meshes[0].primitives.push_back(
                {std::make_shared<const Geometry>(build(std::move(corners), mode, mapped)),
                 material});
        }
        if (_geometry && _groups.empty()) {
            _source.refuse("MDL001", "the file has no faces, lines or points");
        }
        return model;
    }

private:
    [[noreturn]] void refuse(std::string message, std::string fix = {}) const {
        fail({.code = "MDL001",
              .message = std::move(message),
              .fix = std::move(fix),
              .origin = {.file = _source.path(), .line = _line}});
    }

    void read_statement(std::string_view line) {
        const std::string_view word = take_word(line);
        if (has_no_break_space(word)) {
            refuse("the line has a no-break space", "Replace those with plain spaces.");
        }
        if (word == "usemtl") {
            const auto [known, is_new] = _numbers.try_emplace(std::string(trimmed(line)),
                                                              static_cast<int32_t>(_names.size()));
            if (is_new) {
                _names.push_back(known->first);
                _source.check_count(_names.size(), max_materials, "materials");
            }
            _material = known->second;
        } else if (word == "mtllib") {
            _libraries.emplace_back(trimmed(line));
        } else if (_geometry) {
            read_geometry(word, line);
        }
    }

    void read_geometry(std::string_view word, std::string_view line) {
        if (word == "v") {
            read_vertex(line);
        } else if (word == "vt") {
            read_numbers(line, 1);
            _uvs.insert(_uvs.end(), {_read[0], 1 - (_read.size() > 1 ? _read[1] : 0)});
        } else if (word == "vn") {
            read_numbers(line, 3);
            _normals.push_back(direction_of(vector_at(_read, 0), {}));
        } else if (word == "s") {
            const std::string_view group = take_word(line);
            _smoothing = group == "on" ? 1 : 0;
            std::from_chars(group.data(), group.data() + group.size(), _smoothing);
        } else if (word == "f") {
            read_corners(line);
            add_face();
        } else if (word == "l" || word == "p") {
            read_corners(line);
            add_run(word == "l" ? MeshMode::lines : MeshMode::points);
        }
    }

    void read_numbers(std::string_view line, size_t least) {
        _read.clear();
        for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
            const std::optional<float> number = number_of(word);
            if (!number) {
                refuse(fmt::format("'{}' is not a finite number", clean_name(word.substr(0, 40))));
            }
            _read.push_back(*number);
        }
        if (_read.size() < least) {
            refuse(fmt::format("the line has {} numbers, and needs {}", _read.size(), least));
        }
    }

    /// A colour may follow the position. It is sRGB, from 0 to 1 or to 255.
    void read_vertex(std::string_view line) {
        read_numbers(line, 3);
        _positions.push_back(vector_at(_read, 0));
        if (_read.size() >= 6) {
            _colors.resize(_positions.size(), glm::vec3(-1));
            _colors.back() = glm::max(vector_at(_read, 1), 0.0F);
            _colors_in_bytes = _colors_in_bytes || std::max({_read[3], _read[4], _read[5]}) >= 2;
        }
    }

    [[nodiscard]] uint32_t index_of(std::string_view text, size_t count, const char* what) const {
        int64_t number = 0;
        const char* end = text.data() + text.size();
        const bool whole = std::from_chars(text.data(), end, number).ptr == end;
        const int64_t place = number < 0 ? static_cast<int64_t>(count) + number : number - 1;
        if (!whole || place < 0 || place >= static_cast<int64_t>(count)) {
            refuse(fmt::format("the {} '{}' is out of range: there are {} so far", what,
                               clean_name(text.substr(0, 40)), count));
        }
        return static_cast<uint32_t>(place);
    }

    void read_corners(std::string_view line) {
        _corners.clear();
        for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
            const auto take_part = [&] {
                const std::string_view part = word.substr(0, word.find('/'));
                word.remove_prefix(std::min(word.size(), part.size() + 1));
                return part;
            };
            Corner corner{index_of(take_part(), _positions.size(), "vertex")};
            if (const std::string_view uv = take_part(); !uv.empty()) {
                corner.uv = index_of(uv, _uvs.size() / 2, "UV");
            }
            if (const std::string_view normal = take_part(); !normal.empty()) {
                corner.normal = index_of(normal, _normals.size(), "normal");
                corner.normal = _normals[corner.normal] != glm::vec3(0) ? corner.normal : absent;
            }
            _corners.push_back(corner);
            _source.check_count(_corners.size(), max_corners, "corners on one line");
        }
    }

    void add_run(MeshMode mode) {
        for (size_t last = corners_of(mode); last <= _corners.size(); ++last) {
            const auto piece = std::span(_corners).first(last).last(corners_of(mode));
            _source.spend(piece.size_bytes());
            std::vector<Corner>& group = _groups[{_material, mode}];
            group.insert(group.end(), piece.begin(), piece.end());
        }
    }

    void add_face() {
        if (_corners.size() < 3) {
            return;
        }
        _outline.resize(_corners.size());
        std::transform(_corners.begin(), _corners.end(), _outline.begin(),
                       [&](const Corner& corner) { return _positions[corner.position]; });
        make_normals();

        _triangles.clear();
        triangulate(_outline, _triangles);
        _source.spend(_triangles.size() * sizeof(Corner));
        std::vector<Corner>& group = _groups[{_material, MeshMode::triangles}];
        for (const uint32_t corner : _triangles) {
            group.push_back(_corners[corner]);
        }
    }

    /// A corner with no normal gets its face's, summed over its smoothing group at that vertex.
    void make_normals() {
        const auto lacks = [](const Corner& corner) { return corner.normal == absent; };
        if (std::none_of(_corners.begin(), _corners.end(), lacks)) {
            return;
        }

        const glm::dvec3 area = area_vector(_outline);
        const auto flat = static_cast<uint32_t>(_made.size());
        for (Corner& corner : _corners) {
            const auto next = static_cast<uint32_t>(_made.size());
            const uint64_t key = uint64_t{_smoothing} << 32 | corner.position;
            corner.made = _smoothing == 0 ? flat : _smoothed.try_emplace(key, next).first->second;
            _made.resize(std::max<size_t>(next, corner.made + 1), glm::dvec3(0));
            _made[corner.made] += area;
        }
    }

    [[nodiscard]] glm::vec3 color_of(uint32_t position) const {
        if (position >= _colors.size() || _colors[position].r < 0) {
            return glm::vec3(1);
        }
        const glm::vec3 color = glm::min(_colors[position] / (_colors_in_bytes ? 255.0F : 1), 1.0F);
        return {srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b)};
    }

    /// Leaves each corner once, and gives the indices that bring back the list.
    static std::vector<uint32_t> share(std::vector<Corner>& corners) {
        // The library takes only whole triangles.
        const size_t count = corners.size();
        corners.resize((count + 2) / 3 * 3, corners.front());
        std::vector<uint32_t> indices(corners.size());
        const size_t distinct =
            meshopt_generateVertexRemap(indices.data(), nullptr, corners.size(), corners.data(),
                                        corners.size(), sizeof(Corner));

        // Corners are numbered as they first appear, so none is written over before it is read.
        indices.resize(count);
        for (size_t place = 0; place < count; ++place) {
            corners[indices[place]] = corners[place];
        }
        corners.resize(distinct);
        return indices;
    }

    Geometry build(std::vector<Corner> corners, MeshMode mode, bool mapped) {
        Geometry geometry{.mode = mode, .indices = share(corners)};
        constexpr size_t most_bytes_of_a_corner = 68;
        _source.spend(corners.size() * most_bytes_of_a_corner);
        const bool has_uvs = std::any_of(corners.begin(), corners.end(),
                                         [](const Corner& corner) { return corner.uv != absent; });
        const bool faces = mode == MeshMode::triangles;

        geometry[MeshStream::position].resize(corners.size() * 3);
        geometry[MeshStream::normal].resize(faces ? corners.size() * 3 : 0);
        geometry[MeshStream::uv0].resize(has_uvs ? corners.size() * 2 : 0);
        geometry[MeshStream::color].resize(_colors.empty() ? 0 : corners.size() * 4, 1);
        for (uint32_t place = 0; place < corners.size(); ++place) {
            const auto [position, uv, normal, made] = corners[place];
            put_vector(geometry[MeshStream::position], place, _positions[position]);
            if (faces) {
                put_vector(geometry[MeshStream::normal], place,
                           normal != absent ? _normals[normal] : direction_of(_made[made]));
            }
            if (uv != absent) {
                std::copy_n(&_uvs[size_t{uv} * 2], 2,
                            &geometry[MeshStream::uv0][size_t{place} * 2]);
            }
            if (!_colors.empty()) {
                put_vector(geometry[MeshStream::color], place, color_of(position), 4);
            }
        }

        weld(geometry);
        if (faces && mapped && has_uvs) {
            add_tangents(geometry, MeshStream::uv0);
        }
        return geometry;
    }

    Source& _source;
    bool _geometry;
    uint32_t _line = 0;

    std::vector<std::string> _libraries;
    std::vector<std::string> _names;
    std::map<std::string, int32_t> _numbers;
    int32_t _material = -1;
    uint32_t _smoothing = 0;

    std::vector<glm::vec3> _positions;
    std::vector<glm::vec3> _colors; ///< Negative for a vertex that has none.
    bool _colors_in_bytes = false;
    Floats _uvs;
    std::vector<glm::vec3> _normals;
    std::vector<glm::dvec3> _made;
    std::unordered_map<uint64_t, uint32_t> _smoothed; ///< By group and vertex, a place in `_made`.
    std::map<std::pair<int32_t, MeshMode>, std::vector<Corner>> _groups;

    // Of the line in hand.
    Floats _read;
    std::vector<Corner> _corners;
    std::vector<glm::vec3> _outline;
    std::vector<uint32_t> _triangles;
};

} // namespace

Model read_obj(Source& source, bool geometry) {
    return ObjReader(source, geometry).read();
}

} // namespace sconce::model_import
