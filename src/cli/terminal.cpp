#include "cli/terminal.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/ioctl.h>
#endif

namespace heapbridge::cli {
namespace {

struct Size {
  int columns = 0;
  int rows = 0;
};

#ifdef _WIN32

Size prepare(std::FILE* stream) {
  _setmode(_fileno(stream), _O_BINARY);
  const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO info;
  if (!GetConsoleMode(console, &mode) || !GetConsoleScreenBufferInfo(console, &info)) return {};
  SetConsoleOutputCP(CP_UTF8);
  if (!SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING)) return {};
  return {info.srWindow.Right - info.srWindow.Left + 1, info.srWindow.Bottom - info.srWindow.Top + 1};
}

#else

Size prepare(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  winsize size{};
  if (isatty(fileno(stream)) == 0 || (kind && std::string_view(kind) == "dumb")) return {};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {80, 24};
  return {size.ws_col, size.ws_row};
}

#endif

}  // namespace

analyzer::Screen open_screen(std::FILE* stream) {
  const Size size = prepare(stream);
  const char* no_colour = std::getenv("NO_COLOR");
  return {.colour = size.columns > 0 && !(no_colour && *no_colour),
          .width = static_cast<std::size_t>(size.columns)};
}

std::size_t screen_height(std::FILE* stream) {
  return static_cast<std::size_t>(prepare(stream).rows);
}

void print(std::string_view text, std::FILE* stream) {
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

}  // namespace heapbridge::cli
