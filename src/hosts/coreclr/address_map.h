#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "hosts/coreclr/gc_interface.h"

namespace heapbridge::coreclr {

// A number for each of a set of objects.
//
// It is laid out like a page table, so that neighbours in the heap are neighbours here. A hash table takes a
// cache miss for every object of a large graph; this takes them only where the walk itself does.
class AddressMap {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  // The object's entry, which starts as kAbsent and never moves.
  std::uint32_t& operator[](const Object* object) {
    const auto address = reinterpret_cast<std::uintptr_t>(object);
    Bucket* bucket = &buckets_[position_of(address >> kRegionBits)];
    if (bucket->region == nullptr) bucket = &add_region(address >> kRegionBits);
    Page*& page = (*bucket->region)[page_number(address)];
    if (page == nullptr) page = add_page();
    return (*page)[entry_number(address)];
  }

  [[nodiscard]] std::uint32_t find(const Object* object) const {
    const auto address = reinterpret_cast<std::uintptr_t>(object);
    const Region* region = buckets_[position_of(address >> kRegionBits)].region;
    const Page* page = region == nullptr ? nullptr : (*region)[page_number(address)];
    return page == nullptr ? kAbsent : (*page)[entry_number(address)];
  }

  // Keeps as much memory as it last used, give or take.
  void clear();

 private:
  static constexpr unsigned kEntryBits = 4;  // Objects are at least 24 bytes apart.
  static constexpr unsigned kPageBits = 10;
  static constexpr unsigned kRegionBits = 19;
  using Page = std::array<std::uint32_t, 1 << (kPageBits - kEntryBits)>;
  using Region = std::array<Page*, 1 << (kRegionBits - kPageBits)>;
  using PageBlock = std::array<Page, 256>;
  struct Bucket {
    std::uintptr_t number = 0;
    Region* region = nullptr;
  };

  static std::size_t entry_number(std::uintptr_t address) {
    return (address >> kEntryBits) % std::tuple_size_v<Page>;
  }
  static std::size_t page_number(std::uintptr_t address) {
    return (address >> kPageBits) % std::tuple_size_v<Region>;
  }
  [[nodiscard]] std::size_t position_of(std::uintptr_t number) const {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    std::size_t position = (number * kGoldenRatio >> 32) & mask_;
    while (buckets_[position].number != number && buckets_[position].region != nullptr) {
      position = (position + 1) & mask_;
    }
    return position;
  }
  Bucket& add_region(std::uintptr_t number);
  Page* add_page();

  std::size_t mask_ = 63;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(mask_ + 1);
  std::vector<std::unique_ptr<Region>> regions_;
  std::size_t regions_used_ = 0;
  std::vector<std::unique_ptr<PageBlock>> blocks_;
  std::size_t pages_used_ = 0;
};

}  // namespace heapbridge::coreclr
