#include "fuzz/fuzz_input.h"
#include "qieci/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    qieci::fuzz(qieci::FuzzInput({reinterpret_cast<const char*>(data), size}));
  } catch (const qieci::Error& error) {
    qieci::require(*error.what() != '\0', "a refusal has a message");
  }
  return 0;
}
