// A library for LD_PRELOAD that makes the Nth operation on the files below one folder go wrong.
// file_faults.hpp says how it is driven.
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEXT(name) (__extension__(__typeof__(&name)) dlsym(RTLD_NEXT, #name))
#define DESCRIPTORS 4096

static char watched[DESCRIPTORS];
static long operations;

static int is_below(const char* path) {
    const char* folder = getenv("FILE_FAULT_FOLDER");
    return folder != NULL && strncmp(path, folder, strlen(folder)) == 0;
}

static int is_watched(int descriptor) {
    return descriptor >= 0 && descriptor < DESCRIPTORS && watched[descriptor];
}

static void set_watched(int descriptor, int state) {
    if (descriptor >= 0 && descriptor < DESCRIPTORS) {
        watched[descriptor] = (char)state;
    }
}

/// Counts an operation that `matters`, and returns whether it is to fail.
static int goes_wrong(int matters, int needs_room) {
    static const char mark[] = "file fault\n";
    const char* at = getenv("FILE_FAULT_AT");
    const char* kind = getenv("FILE_FAULT_KIND");
    if (!matters || at == NULL || kind == NULL) {
        return 0;
    }

    const int full = strcmp(kind, "full") == 0;
    if (full && !needs_room) {
        return 0;
    }
    const long past = __atomic_add_fetch(&operations, 1, __ATOMIC_SEQ_CST) - strtol(at, NULL, 10);
    if (past < 0 || (past > 0 && !full)) {
        return 0;
    }

    NEXT(write)(STDERR_FILENO, mark, sizeof mark - 1);
    if (strcmp(kind, "kill") == 0 || strcmp(kind, "interrupt") == 0) {
        raise(kind[0] == 'k' ? SIGKILL : SIGINT);
        return 0;
    }
    errno = full ? ENOSPC : EIO;
    return 1;
}

int open(const char* file, int oflag, ...) {
    va_list rest;
    va_start(rest, oflag);
    const mode_t mode = (oflag & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);

    if (goes_wrong(is_below(file), (oflag & O_CREAT) != 0)) {
        return -1;
    }
    const int descriptor = NEXT(open)(file, oflag, mode);
    set_watched(descriptor, is_below(file));
    return descriptor;
}

int close(int fd) {
    const int matters = is_watched(fd);
    set_watched(fd, 0);
    const int result = NEXT(close)(fd);
    return goes_wrong(matters, 0) ? -1 : result;
}

ssize_t read(int fd, void* buf, size_t nbytes) {
    return goes_wrong(is_watched(fd), 0) ? -1 : NEXT(read)(fd, buf, nbytes);
}

/// Half gets through first, so that a fault finds a file partly written.
ssize_t write(int fd, const void* buf, size_t n) {
    if (!is_watched(fd)) {
        return NEXT(write)(fd, buf, n);
    }
    const ssize_t first = NEXT(write)(fd, buf, n / 2);
    if (first < 0 || goes_wrong(1, 1)) {
        return -1;
    }
    const ssize_t second = NEXT(write)(fd, (const char*)buf + first, n - (size_t)first);
    return second < 0 ? second : first + second;
}

/// Nothing here outlives a power cut, so the wait for the disk is left out.
int fsync(int fd) {
    return is_watched(fd) ? -goes_wrong(1, 1) : NEXT(fsync)(fd);
}

int flock(int fd, int operation) {
    return goes_wrong(is_watched(fd), 0) ? -1 : NEXT(flock)(fd, operation);
}

int rename(const char* old, const char* new) {
    return goes_wrong(is_below(new), 1) ? -1 : NEXT(rename)(old, new);
}

int unlink(const char* name) {
    return goes_wrong(is_below(name), 0) ? -1 : NEXT(unlink)(name);
}

int mkdir(const char* path, mode_t mode) {
    return goes_wrong(is_below(path), 1) ? -1 : NEXT(mkdir)(path, mode);
}

int stat(const char* file, struct stat* buf) {
    return goes_wrong(is_below(file), 0) ? -1 : NEXT(stat)(file, buf);
}

char* realpath(const char* name, char* resolved) {
    return goes_wrong(is_below(name), 0) ? NULL : NEXT(realpath)(name, resolved);
}

DIR* opendir(const char* name) {
    if (goes_wrong(is_below(name), 0)) {
        return NULL;
    }
    DIR* folder = NEXT(opendir)(name);
    if (folder != NULL) {
        set_watched(dirfd(folder), is_below(name));
    }
    return folder;
}

struct dirent* readdir(DIR* dirp) {
    return goes_wrong(is_watched(dirfd(dirp)), 0) ? NULL : NEXT(readdir)(dirp);
}

int closedir(DIR* dirp) {
    set_watched(dirfd(dirp), 0);
    return NEXT(closedir)(dirp);
}
