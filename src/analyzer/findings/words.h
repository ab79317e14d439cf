// How numbers, places and times read in every view.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analyzer/findings/compose.h"
#include "analyzer/ledger/ledger.h"

namespace heapbridge::analyzer {

std::string grouped(std::int64_t number);  // 51,200
inline std::string grouped(std::uint64_t number) {
  return grouped(static_cast<std::int64_t>(number));
}
inline std::string grouped(std::uint32_t number) {
  return grouped(std::int64_t{number});
}
std::string signed_number(std::int64_t number);
std::string counted(std::uint64_t count, std::string_view noun);  // 1 round, 2 rounds
std::string percent(std::uint64_t part, std::uint64_t whole);
std::string hex(std::uint64_t number);
std::string duration_text(Time duration);
std::string_view table_name(Table table);

// "line 12 (17:56:48.280)", with the file's name if there are several.
std::string place(const Ledger& ledger, const Position& position);
// A command to run on the same logs, such as `heapbridge trace app.log 0x1cda`.
std::string command_line(const Ledger& ledger, std::string_view command, std::string_view arguments = {});

}  // namespace heapbridge::analyzer
