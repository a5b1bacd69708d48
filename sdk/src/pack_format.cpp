#include <sconce/cpp/error.hpp>
#include <sconce/cpp/pack_format.hpp>
#include <sconce/cpp/records.hpp>

#include <fmt/core.h>

namespace sconce {

auto fields_of(Record<PackIndex::Artifact> auto& artifact) {
    return std::tie(artifact.size, artifact.checksum);
}

auto fields_of(Record<PackIndex::Form> auto& form) {
    return std::tie(form.role, form.options, form.artifact);
}

auto fields_of(Record<PackIndex::Part> auto& part) {
    return std::tie(part.id, part.name);
}

auto fields_of(Record<PackIndex::Asset> auto& asset) {
    return std::tie(asset.path, asset.id, asset.kind, asset.forms, asset.parts);
}

namespace {

constexpr size_t pack_alignment = 16;

/// The header's words of 8 bytes.
enum Word : uint8_t { magic, version, file_size, index_size, checksum_high, checksum_low, words };
constexpr size_t header_size = size_t{words} * 8;

void append_word(std::string& bytes, uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) {
        bytes.push_back(static_cast<char>(value >> shift));
    }
}

uint64_t word_of(std::string_view header, Word word) {
    uint64_t value = 0;
    for (size_t byte = 0; byte < 8; ++byte) {
        value |= uint64_t{static_cast<uint8_t>(header[size_t{word} * 8 + byte])} << (8 * byte);
    }
    return value;
}

uint64_t padded(uint64_t size) {
    return size + pack_padding(size).size();
}

[[noreturn]] void refuse(std::string message, const std::string& name, const char* code,
                         std::string fix = {}) {
    fail({.code = code,
          .message = std::move(message),
          .fix = std::move(fix),
          .origin = {.file = name}});
}

void check_header(std::string_view file, const std::string& name, const char* code) {
    if (!file.starts_with(pack_magic.substr(0, file.size()))) {
        refuse("the file is not a pack, or its start is damaged", name, code);
    }
    if (file.size() < header_size) {
        refuse(fmt::format("the pack is cut short: it has only {} bytes", file.size()), name, code);
    }
    if (word_of(file, version) != pack_version) {
        refuse(fmt::format("the pack has version {}, and this Sconce reads version {}",
                           word_of(file, version), pack_version),
               name, code, "Export it again with the Sconce that is to read it.");
    }
    if (word_of(file, file_size) != file.size()) {
        refuse(fmt::format("the pack is cut short or damaged: it has {} bytes, and should have {}",
                           file.size(), word_of(file, file_size)),
               name, code);
    }
}

/// Returns whether the artifacts fill the file exactly.
bool place_artifacts(PackIndex& index, uint64_t offset, uint64_t end) {
    for (PackIndex::Artifact& artifact : index.artifacts) {
        if (offset > end || artifact.size > end - offset) {
            return false;
        }
        artifact.offset = offset;
        offset += padded(artifact.size);
    }
    return offset == end;
}

bool is_consistent(const PackIndex& index) {
    const std::string* previous = nullptr;
    for (const PackIndex::Asset& asset : index.assets) {
        const auto is_there = [&](const PackIndex::Form& form) {
            return form.artifact < index.artifacts.size();
        };
        if ((previous != nullptr && *previous >= asset.path) ||
            !std::all_of(asset.forms.begin(), asset.forms.end(), is_there)) {
            return false;
        }
        previous = &asset.path;
    }
    return true;
}

/// Whether the bytes at `offset`, and their padding, are as they were written.
bool is_intact(std::string_view file, uint64_t offset, uint64_t size, const Digest& checksum) {
    return digest_of(file.substr(offset, size)) == checksum &&
           file.substr(offset + size).starts_with(pack_padding(size));
}

} // namespace

std::string_view pack_padding(uint64_t size) {
    static constexpr char zeros[pack_alignment] = {};
    return {zeros, static_cast<size_t>((pack_alignment - size % pack_alignment) % pack_alignment)};
}

std::string write_pack_head(const PackIndex& index) {
    RecordWriter records;
    records(index.scene, index.assets, index.artifacts);

    uint64_t total = header_size + padded(records.bytes().size());
    for (const PackIndex::Artifact& artifact : index.artifacts) {
        total += padded(artifact.size);
    }

    const Digest checksum = records.digest();
    std::string head(pack_magic);
    for (const uint64_t word : {uint64_t{pack_version}, total, uint64_t{records.bytes().size()},
                                checksum.high, checksum.low}) {
        append_word(head, word);
    }
    return head.append(records.bytes()).append(pack_padding(records.bytes().size()));
}

PackIndex read_pack_head(std::string_view file, const std::string& name, const char* code) {
    check_header(file, name, code);

    const uint64_t size = word_of(file, index_size);
    const Digest checksum{word_of(file, checksum_high), word_of(file, checksum_low)};
    if (size > file.size() - header_size || !is_intact(file, header_size, size, checksum)) {
        refuse("the pack is damaged: its index fails its checksum", name, code);
    }

    PackIndex index;
    RecordReader records(file.substr(header_size, size));
    records(index.scene, index.assets, index.artifacts);
    if (!records.ended_well() || !is_consistent(index) ||
        !place_artifacts(index, header_size + padded(size), file.size())) {
        refuse("the pack is damaged: its index does not fit its contents", name, code);
    }
    return index;
}

std::string_view read_pack_artifact(std::string_view file, const PackIndex::Artifact& artifact,
                                    std::string_view what, const std::string& name,
                                    const char* code) {
    if (!is_intact(file, artifact.offset, artifact.size, artifact.checksum)) {
        refuse(fmt::format("the pack is damaged: '{}' fails its checksum", what), name, code);
    }
    return file.substr(artifact.offset, artifact.size);
}

} // namespace sconce
