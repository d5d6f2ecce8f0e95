#pragma once

#include <string>
#include <string_view>

#include "job/job.h"

namespace qieci {

/// The output of `qieci lookup`: the tokens of `text`, and a table of the entries in it.
std::string look_up(const Job& job, std::string_view text);

}  // namespace qieci
