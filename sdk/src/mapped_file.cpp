#include <sconce/cpp/mapped_file.hpp>

#include "read_failure.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sconce {

MappedFile::MappedFile(const std::string& path, const char* code) {
    // Opening a pipe must not wait for its writer.
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status {};
    int error = file < 0 || fstat(file, &status) != 0 ? errno : 0;
    if (error == 0 && !S_ISREG(status.st_mode)) {
        error = S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    }
    if (error == 0 && status.st_size > 0) {
        _size = static_cast<size_t>(status.st_size);
        _start = mmap(nullptr, _size, PROT_READ, MAP_PRIVATE, file, 0);
        error = _start == MAP_FAILED ? errno : 0;
    }
    if (file >= 0) {
        close(file);
    }

    if (error != 0) {
        fail_to_read(path, error, code);
    }
}

MappedFile::~MappedFile() {
    if (_size > 0) {
        munmap(_start, _size);
    }
}

} // namespace sconce
