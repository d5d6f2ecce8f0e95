#include "job/merge.h"

#include <algorithm>

namespace qieci {
namespace {

struct Head {
  KeyCount row;
  CountCursor* cursor;
};

/// A heap of each cursor's current row, with the least key at the root.
class Heads {
 public:
  explicit Heads(const CountCursors& cursors) {
    for (const auto& cursor : cursors) {
      Head head{{}, cursor.get()};
      if (cursor->next(head.row)) heap_.push_back(head);
    }
    std::ranges::sort(heap_, {}, [](const Head& head) { return head.row.key; });
  }

  bool empty() const { return heap_.empty(); }

  /// Completes the least key's count. Its equals, if any, include a child of the root.
  KeyCount least() {
    KeyCount& row = heap_[0].row;
    for (std::size_t child = 1; child <= 2; ++child) {
      while (child < heap_.size() && heap_[child].row.key == row.key) {
        row.count = add_counts(row.count, heap_[child].row.count, row.key);
        advance(child);
      }
    }
    return row;
  }

  /// Moves on the cursor at the root or one of its children.
  void advance(std::size_t place) {
    Head head = heap_[place];
    if (!head.cursor->next(head.row)) {
      head = heap_.back();
      heap_.pop_back();
      if (place == heap_.size()) return;
    }
    for (std::size_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
      if (child + 1 < heap_.size() && heap_[child + 1].row.key < heap_[child].row.key) ++child;
      if (head.row.key <= heap_[child].row.key) break;
      heap_[place] = heap_[child];
      place = child;
    }
    heap_[place] = head;
  }

 private:
  std::vector<Head> heap_;
};

}  // namespace

void merge_counts(const CountCursors& cursors, const CountSink& sink) {
  for (Heads heads(cursors); !heads.empty(); heads.advance(0)) sink(heads.least());
}

}  // namespace qieci
