/// Writing a file in pieces. A failure is an `Error` with the given code and the file's name.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sconce {

/// Takes the place of the file at `path` only when it is whole. Until then it is
/// ".<tag>-<number>.tmp" in the same folder, which is removed unless it is committed.
class NewFile {
public:
    NewFile(std::string path, const char* code, std::string_view tag = "sconce");
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;
    ~NewFile();

    void write(std::string_view bytes);

    /// Sends the bytes on their way, so that many files can wait for the disk together.
    void start_sync() const;
    /// Waits until the bytes are on the disk, so that no power cut leaves the new name on less.
    void sync();
    /// Renames it. `name`, if given, is another name in the same folder.
    void commit(std::string_view name = {});

private:
    [[noreturn]] void fail_to_write(int error) const;

    std::string _path;
    const char* _code;
    std::string _target;
    std::string _temporary; ///< Empty for a device or a pipe, which is written in place.
    int _descriptor = -1;
};

/// Keeps out of a folder all others that ask for it, in any process. It ends with its process,
/// however that ends.
class FolderLock {
public:
    /// While another has it, calls `waiting`, which may throw, every few milliseconds.
    FolderLock(const std::string& path, const char* code,
               const std::function<void()>& waiting = {});

private:
    struct Descriptor {
        int number = -1;

        explicit Descriptor(int opened) : number(opened) {}
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();
    } _folder;
};

/// Makes a folder and those above it, where they are missing.
void make_folders(const std::string& path, const char* code);

/// Asks that the folder's names reach the disk.
void sync_folder(const std::string& path);

} // namespace sconce
