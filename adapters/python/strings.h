// Between Python's strings and UTF-8. All of it needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace qieci {

namespace nb = nanobind;

/// Takes the result of a call that returns a new reference, or null for an exception.
inline nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

/// Unlike `PyUnicode_AsUTF8`, this leaves no copy inside the caller's string.
inline void append_utf8(nb::handle text, std::string& out) {
  if (!nb::isinstance<nb::str>(text)) {
    throw nb::type_error(
        (std::string("expected a str, not ") + Py_TYPE(text.ptr())->tp_name).c_str());
  }
  const nb::object bytes = checked(PyUnicode_AsUTF8String(text.ptr()));
  out.append(PyBytes_AS_STRING(bytes.ptr()),
             static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.ptr())));
}

inline std::string to_utf8(nb::handle text) {
  std::string bytes;
  append_utf8(text, bytes);
  return bytes;
}

inline nb::object to_str(std::string_view text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), nullptr));
}

/// As `to_str`, but reads eight bytes at least. Nine words in ten are short and recur, and sharing
/// their objects spares making and freeing them.
inline nb::object to_shared_str(std::string_view word) {
  struct Slot {
    std::uint64_t key;
    PyObject* object;  ///< Owned, and never freed at exit, when Python is gone.
  };
  constexpr int kSlotBits = 15;
  static std::array<Slot, std::size_t{1} << kSlotBits> slots;

  std::uint64_t key = 0;
  if (word.size() >= sizeof key) return to_str(word);
  std::memcpy(&key, word.data(), sizeof key);
  key = (key << (64 - (8 * word.size()))) | word.size();
  Slot& slot = slots[((key ^ (key >> 32)) * 0x9E3779B97F4A7C15) >> (64 - kSlotBits)];
  if (slot.key != key) {
    PyObject* object = to_str(word).release().ptr();
    Py_XDECREF(slot.object);
    slot = {key, object};
  }
  return nb::borrow(slot.object);
}

}  // namespace qieci
