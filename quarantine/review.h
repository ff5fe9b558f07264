// A second person's decision on proposals, and what colleagues note on a case.
//
// Nobody approves a version in which a change of theirs survives, and an approval binds exactly the versions
// that the approver was shown.
#pragma once

#include "quarantine/desk.h"

namespace lazaret::quarantine {

v1::Effect approve(Desk& desk, const v1::DecideRequest& request);

// Returns the cases to OPEN, without their changes.
v1::Effect decline(Desk& desk, const v1::DecideRequest& request);

v1::Effect annotate(Desk& desk, const v1::AnnotateRequest& request);

}  // namespace lazaret::quarantine
