// Highway includes this file once for each instruction set; see hwy/foreach_target.h. Its own
// dispatcher is in a shared library, which a static program cannot use, so the choice is made here.
#include "kernels/kernels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "kernels/char_word.h"
#include "qieci/error.h"

#if defined(__x86_64__)
#define HWY_COMPILE_ALL_ATTAINABLE
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qieci::HWY_NAMESPACE {

// These are parts of this file, in order, and so have no include guards.
#include "kernels/lanes.inc"

#include "kernels/bytes.inc"
#include "kernels/decode.inc"
#include "kernels/follow.inc"
#include "kernels/walk.inc"

#include "kernels/choose.inc"
#include "kernels/price.inc"

extern const Kernels kKernels;
const Kernels kKernels{is_utf8,       find_bytes,        find_atom_sign,   decode,
                       look_up,       mark_runs,         start_user_walks, start_base_walks,
                       advance_walks, price_short_steps, draft_choices,    take_choices,
                       follow_steps,  make_tokens};

}  // namespace qieci::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qieci {

std::span<const CpuPath> supported_cpu_paths() {
  static const std::vector<CpuPath> paths = [] {
    std::vector<CpuPath> found;
#if defined(__x86_64__)
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("fma");
    const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
    if (avx2 && avx512) found.push_back(CpuPath::kAvx512);
    if (avx2) found.push_back(CpuPath::kAvx2);
#endif
    found.push_back(CpuPath::kPortable);
    return found;
  }();
  return paths;
}

std::string_view to_string(CpuPath path) {
  constexpr std::array<std::string_view, 3> kNames{"portable", "avx2", "avx512"};
  return kNames.at(static_cast<std::size_t>(path));
}

const Kernels& kernels_for(CpuPath path) {
  if (std::ranges::count(supported_cpu_paths(), path) == 0) {
    throw Error(fmt::format("this processor cannot run the {} path", to_string(path)));
  }
#if defined(__x86_64__)
  if (path == CpuPath::kAvx512) return N_AVX3::kKernels;
  if (path == CpuPath::kAvx2) return N_AVX2::kKernels;
#endif
  return HWY_STATIC_DISPATCH(kKernels);
}

}  // namespace qieci
#endif
