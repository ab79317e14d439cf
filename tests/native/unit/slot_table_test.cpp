#include "round/slot_table.h"

#include <gtest/gtest.h>

#include "support/error.h"

namespace heapbridge::round {
namespace {

class SlotTableTest : public testing::Test {
 protected:
  void vacate(Handle handle) { SlotTable::Vacancies(slots).add(index_of(handle)); }

  Statistics statistics;
  SlotTable slots{statistics, 3};
};

TEST_F(SlotTableTest, AReusedSlotDoesNotAnswerToItsOldHandle) {
  const Handle old = slots.allocate(Kind::kWrapper);
  vacate(old);
  EXPECT_EQ(slots.find(old), nullptr);
  const Handle reused = slots.allocate(Kind::kWrapper);
  EXPECT_EQ(index_of(reused), index_of(old));
  EXPECT_EQ(slots.find(old), nullptr);
  EXPECT_NE(slots.find(reused), nullptr);
}

TEST_F(SlotTableTest, ASlotRetiresRatherThanRepeatAHandle) {
  const Handle handle = slots.allocate(Kind::kHolder);
  slots.of(handle).stamp_bits = Stamp(Stamp::kLastGeneration, Kind::kHolder).bits();
  vacate(handle);
  EXPECT_NE(index_of(slots.allocate(Kind::kHolder)), index_of(handle));
}

TEST_F(SlotTableTest, AFullTableRefusesUntilASlotIsVacated) {
  Handle last = kNoHandle;
  for (int i = 0; i < 3; ++i) last = slots.allocate(Kind::kWrapper);
  EXPECT_EQ(catch_errors([&] { slots.allocate(Kind::kWrapper); }), HEAPBRIDGE_LIMIT_EXCEEDED);
  EXPECT_STREQ(last_error(), "a bridge holds at most 3 peers");
  vacate(last);
  EXPECT_EQ(index_of(slots.allocate(Kind::kWrapper)), index_of(last));
}

}  // namespace
}  // namespace heapbridge::round
