// Proposing corrections and write-offs. A correction is validated at once, by the processor that will load
// it, and kept as a new version beside the original. It voids any approval of the version before.
#pragma once

#include <span>

#include "quarantine/desk.h"

namespace lazaret::quarantine {

// One correction for a selection: all of its records, or none.
v1::Effect propose(Desk& desk, const v1::ProposeRequest& request);

// A correction for each record, and a result for each, in the same order.
void submit_corrections(Desk& desk, const v1::SubmitCorrectionsRequest& request,
                        v1::SubmitCorrectionsResponse& response);

}  // namespace lazaret::quarantine
