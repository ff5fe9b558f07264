// The API's answers as text for people.
#pragma once

#include "lazaret/v1/lazaret.pb.h"

namespace lazaret::cli {

// report_view.cc
void show(const v1::Report& report);
void show_as_it_stood(const v1::Report& report);       // with no advice on what to do next
std::string imported_before(const v1::Report& first);  // what to tell of a file that came again
void show(const v1::PeriodReport& period);
void show_manifests(const google::protobuf::RepeatedPtrField<v1::Report>& manifests);

// rejection_view.cc
void show(const v1::Rejection& rejection, const std::string& indent = "");
void show(const v1::Effect& effect);
void show(const v1::TraceResponse& trace);
void show_causes(const google::protobuf::RepeatedPtrField<v1::Cause>& causes, const std::string& manifest_id);

}  // namespace lazaret::cli
