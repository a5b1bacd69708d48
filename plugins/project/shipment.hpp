#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sconce::project {

/// The files of an export. They are gathered in a hidden folder, and reach their own only when all
/// are whole. There they replace what an earlier export wrote, and nothing else.
class Shipment {
public:
    explicit Shipment(std::string folder);
    Shipment(const Shipment&) = delete;
    Shipment& operator=(const Shipment&) = delete;
    ~Shipment();

    [[nodiscard]] const std::string& shown() const { return _shown; }

    /// Where to write the file that is to have this name.
    [[nodiscard]] std::string place(const std::string& name) const;
    void add(const std::string& name, std::string_view bytes) const;
    void copy(const std::string& name, const std::string& source) const;

    /// Returns how many bytes the files have.
    uint64_t deliver();

private:
    /// From a file's name to its digest. While an export replaces another, a name has both.
    using Record = std::multimap<std::string, std::string>;

    [[nodiscard]] Record read_record() const;
    [[nodiscard]] bool is_recorded(const Record& record, const std::string& name) const;
    void check_way(const Record& record, const std::string& name) const;
    void replace(const Record& fresh) const;

    std::string _shown;
    std::filesystem::path _folder;
    bool _is_new = false;
    std::filesystem::path _staging;
};

} // namespace sconce::project
