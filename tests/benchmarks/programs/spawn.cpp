// spawn PROGRAM INPUT SECONDS: only starts and awaits a program, and prints how often it did.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

int main(int, char** argv) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, argv[2], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
    char* arguments[] = {argv[1], nullptr};
    auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(std::atof(argv[3]));
    long count = 0;
    for (; std::chrono::steady_clock::now() < end; count++) {
        pid_t child;
        int status;
        if (posix_spawn(&child, argv[1], &files, nullptr, arguments, arguments + 1)) return 1;
        if (waitpid(child, &status, 0) < 0 || status) return 1;
    }
    std::printf("%ld\n", count);
}
