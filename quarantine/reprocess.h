// Loads what was approved, exactly once, through the processor and the writer that the import used.
//
// One other thing loads, with no approval: the original bytes of a record that never had an approved
// correction and whose one problem was a missing foreign key or a trigger's refusal. Records that were held
// only for their journal load with it, and a journal loads whole or not at all. What fails again goes back to
// OPEN.
#pragma once

#include "quarantine/desk.h"

namespace lazaret::quarantine {

void reprocess(Desk& desk);

}  // namespace lazaret::quarantine
