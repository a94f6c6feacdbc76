// Runs a program that is not in C++, and ends as it does.
#include <sys/mman.h>
#include <sys/wait.h>

static const bool is_python = @IS_PYTHON@;
static const char payload[] =
@PAYLOAD@;

int main(int count, char** words) {
    pid_t child = fork();
    if (child == 0 && is_python) {
        std::vector<const char*> command = {"", "-c", payload};
        command.insert(command.end(), words + 1, words + count + 1);
        for (const char* python : {"python3", "pypy3"}) {
            command[0] = python;
            execvp(python, const_cast<char**>(command.data()));
        }
    }
#ifdef __linux__
    if (child == 0 && !is_python) {
        int file = memfd_create("program", MFD_CLOEXEC);
        if (write(file, payload, sizeof payload - 1) > 0) fexecve(file, words, environ);
    }
#endif
    if (child == 0) {
        perror("cannot start the program");
        abort();
    }
    if (child < 0) perror("cannot start a process for the program");
    // A solution must see the end of its input as soon as the child closes it.
    close(0), close(1);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) return 3;
    return WEXITSTATUS(status);
}
