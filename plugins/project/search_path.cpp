#include "search_path.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include <link.h>

namespace sconce::project {
namespace {

using ElfHeader = ElfW(Ehdr);
using ElfSegment = ElfW(Phdr);
using ElfEntry = ElfW(Dyn);

template <class T>
std::vector<T> read_array(const std::string& file, size_t offset, size_t count) {
    std::vector<T> items(count);
    file.copy(reinterpret_cast<char*>(items.data()), count * sizeof(T), offset);
    return items;
}

} // namespace

std::string without_search_path(std::string library) {
    const ElfHeader header = read_array<ElfHeader>(library, 0, 1)[0];
    const auto segments = read_array<ElfSegment>(library, header.e_phoff, header.e_phnum);
    const ElfSegment& dynamic = *std::ranges::find(segments, PT_DYNAMIC, &ElfSegment::p_type);
    const size_t count = dynamic.p_filesz / sizeof(ElfEntry);
    auto entries = read_array<ElfEntry>(library, dynamic.p_offset, count);

    const auto address = std::ranges::find(entries, DT_STRTAB, &ElfEntry::d_tag)->d_un.d_ptr;
    const ElfSegment& holder = *std::ranges::find_if(segments, [&](const ElfSegment& each) {
        return each.p_type == PT_LOAD && address - each.p_vaddr < each.p_filesz;
    });
    const size_t strings = address - holder.p_vaddr + holder.p_offset;

    std::erase_if(entries, [&](const ElfEntry& entry) {
        if (entry.d_tag != DT_RUNPATH && entry.d_tag != DT_RPATH) {
            return false;
        }
        // A symbol's name may share the path's end, but has no slash.
        char* path = &library.at(strings + entry.d_un.d_val);
        std::fill_n(path, std::string_view(path).rfind('/') + 1, '\0');
        return true;
    });
    entries.resize(count);
    std::memcpy(&library.at(dynamic.p_offset), entries.data(), count * sizeof(ElfEntry));
    return library;
}

} // namespace sconce::project
