/// From lights' bounds to a list for each cluster: a tile of the picture, in one slice of depth.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sconce::lighting3d {

/// In the camera's space, lane by lane. A radius that is infinite reaches everything.
struct Spheres {
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> depth;
    std::vector<float> radius;

    void clear();
    void add(float at_x, float at_y, float at_depth, float reach);
};

struct Lens {
    int32_t width = 0; ///< In pixels.
    int32_t height = 0;
    float scale_x = 1; ///< From x to clip space, at a depth of 1.
    float scale_y = 1;
    float near_plane = 0;
    float far_plane = 0;
    bool perspective = true;
};

/// The default is one cluster for the whole picture.
struct Grid {
    uint32_t shift = 30; ///< A tile's side is 2 to this power.
    uint32_t columns = 1;
    uint32_t rows = 1;
    uint32_t slices = 1;
    /// A depth's slice is `(key - start) scale`. In perspective its key is its bits, which rise
    /// as its logarithm does; otherwise the key is the depth.
    float slice_start = 0;
    float slice_scale = 0;

    [[nodiscard]] size_t size() const { return size_t{columns} * rows * slices; }
};

/// It keeps its storage from frame to frame.
class Clusters {
public:
    static constexpr uint32_t count_bits = 13;

    /// Lists up to 4,096 spheres, in their order, in each cluster that they may touch. No list has
    /// a limit: where they would together pass 1 MiB, the clusters grow.
    void build(const Spheres& spheres, const Lens& lens);
    /// Lists them all in one cluster.
    void build_whole(size_t count);

    [[nodiscard]] const Grid& grid() const { return _grid; }
    /// By row, column and slice: a list's length, under the place where it starts. That counts
    /// 16 bits at a time, as if the entries followed these words.
    [[nodiscard]] std::span<const uint32_t> words() const { return _words; }
    [[nodiscard]] std::span<const uint16_t> entries() const { return _entries; }

private:
    /// For each sphere, from the first to the last.
    template <class Number>
    struct Extents {
        std::vector<Number> first;
        std::vector<Number> last;

        void resize(size_t count) {
            first.resize(count);
            last.resize(count);
        }
    };

    void find_keys(const Spheres& spheres, const Lens& lens);
    /// Returns how many entries the lists would have.
    uint64_t lay_grid(const Lens& lens, uint32_t shift, uint32_t slices);
    template <class Visit>
    void each_cluster(size_t sphere, Visit&& visit);

    std::array<Extents<int32_t>, 2> _pixels;
    Extents<float> _keys;
    Extents<int32_t> _slices;
    float _least_key = 0;
    float _greatest_key = 0;

    Grid _grid;
    std::vector<uint32_t> _words;
    std::vector<uint16_t> _entries;
};

} // namespace sconce::lighting3d
