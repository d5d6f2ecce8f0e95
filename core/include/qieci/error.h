#pragma once

#include <stdexcept>

namespace qieci {

/// How qieci reports every failure. The message is written for the end user: it names the file
/// and line where there is one, and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace qieci
