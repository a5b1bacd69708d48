#pragma once

#include "device.hpp"
#include "slots.hpp"
#include "stages.hpp"

namespace sconce::gpu {

/// A GL program. Sampler `i` reads unit `i`, and block `i` reads binding `i`.
struct LinkedProgram {
    struct Sampler {
        uint32_t slot;
        bool integer;
    };

    struct Block {
        uint32_t slot;
        size_t size;
    };

    Device::Object object;
    std::vector<Sampler> samplers;
    std::vector<Block> blocks;
};

/// A shader's text, and what has been linked from it.
class Program {
public:
    Program(Device& device, Slots& slots, Stages& stages, const sconce_program_desc& desc);

    /// Within a scope. On a software device, this is the program for the hints as they stand.
    const LinkedProgram& linked();

private:
    [[nodiscard]] LinkedProgram link(uint32_t hints_off) const;
    void attach(GLuint program, Device::Kind stage, const std::string& text,
                uint32_t hints_off) const;
    void assign_samplers(LinkedProgram& linked) const;
    void assign_blocks(LinkedProgram& linked) const;
    [[noreturn]] void refuse(std::string_view cause) const;

    Device& _device;
    Slots& _slots;
    Stages& _stages;
    std::string _name;
    std::array<std::string, 2> _vertex;
    std::array<std::string, 2> _fragment;
    std::vector<uint32_t> _hint_slots;
    std::map<uint32_t, LinkedProgram> _by_hints_off;
};

} // namespace sconce::gpu
