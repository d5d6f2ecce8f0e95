#include "qieci/segmenter.h"

#include <algorithm>

#include "segment/base_walk.h"
#include "segment/best_path.h"
#include "segment/inner_words.h"
#include "segment/level_walk.h"
#include "segment/user_words.h"
#include "segment/window.h"

namespace qieci {

class Segmenter::Impl {
 public:
  Impl(Dictionary dictionary, const SegmenterOptions& options)
      : dictionary_(std::move(dictionary)),
        kernels_(kernels_for(options.cpu_path)),
        window_(kernels_, !options.leave_utf8_unchecked),
        user_words_(kernels_, dictionary_.impl()),
        base_walk_(kernels_, dictionary_.impl().base) {
    if (options.mode != Mode::kFmm)
      best_path_ = std::make_unique<BestPath>(kernels_, dictionary_.impl().base, base_walk_);
    if (options.mode == Mode::kSearch)
      inner_words_ = std::make_unique<InnerWords>(kernels_, dictionary_.impl());
  }

  void segment(std::string_view text, const TokenSink& sink) {
    // A token ends at the next boundary, which for a long run may be many windows on. So the
    // list always starts with the one boundary that is still open.
    Boundaries boundaries{boundary_offsets_.data(), boundary_ids_.data(), 1};
    boundaries.offsets[0] = 0;
    boundaries.ids[0] = kSpace;

    const std::size_t lookahead = best_path_ ? best_path_->lookahead() : base_walk_.lookahead();
    window_.start(text, lookahead + user_words_.lookahead());
    std::size_t reached = 0;
    do {
      const auto hits = user_words_.find(window_, window_.end() + lookahead, walk_);
      const Path path = best_path_ ? best_path_->choose(window_, hits, walk_)
                                   : base_walk_.match_forward(window_, hits, walk_);
      reached = kernels_.follow_steps(path.steps, window_.offsets(), window_.begin(), path.end,
                                      boundaries);
      if (best_path_) reached = path.end;  // It ends on a boundary, which may be inside a vector.
      if (window_.is_used_up_at(reached)) {
        boundaries.offsets[boundaries.size++] = static_cast<std::uint32_t>(text.size());
      }
      const std::size_t count = kernels_.make_tokens(boundaries, tokens_.data());
      if (inner_words_) {
        inner_words_->expand(text, {tokens_.data(), count}, sink);
      } else {
        deliver(count, sink);
      }
      boundaries.offsets[0] = boundaries.offsets[boundaries.size - 1];
      boundaries.ids[0] = boundaries.ids[boundaries.size - 1];
      boundaries.size = 1;
    } while (window_.move_to(reached));
  }

  void find_user_words(std::string_view text, const TokenSink& sink) {
    if (inner_words_) return keep_user_words(text, sink);
    window_.start(text, user_words_.lookahead());
    std::size_t reached = 0;
    do {
      const auto hits = user_words_.find(window_, window_.end(), walk_);
      const std::uint32_t* offsets = window_.offsets();
      std::ranges::transform(hits, tokens_.data(), [&](const UserHit& hit) {
        return Token{offsets[hit.position], offsets[hit.position + hit.length], hit.word};
      });
      deliver(hits.size(), sink);
      reached = std::max<std::size_t>(window_.end(),
                                      hits.empty() ? 0 : hits.back().position + hits.back().length);
    } while (window_.move_to(reached));
  }

 private:
  /// A user word may lie inside a base word, so there is no shortcut.
  void keep_user_words(std::string_view text, const TokenSink& sink) {
    std::vector<Token> kept;
    segment(text, [&](std::span<const Token> tokens) {
      kept.clear();
      std::ranges::copy_if(tokens, std::back_inserter(kept), [&](const Token& token) {
        return dictionary_.is_user_word(token.word);
      });
      if (!kept.empty()) sink(kept);
    });
  }

  void deliver(std::size_t token_count, const TokenSink& sink) const {
    if (token_count != 0) sink({tokens_.data(), token_count});
  }

  Dictionary dictionary_;
  const Kernels& kernels_;
  Window window_;
  LevelWalk walk_;
  UserWordFinder user_words_;
  BaseWalk base_walk_;
  std::unique_ptr<BestPath> best_path_;
  std::unique_ptr<InnerWords> inner_words_;
  WindowArray<std::uint32_t> boundary_offsets_;
  WindowArray<WordId> boundary_ids_;
  WindowArray<Token> tokens_;
};

Segmenter::Segmenter(Dictionary dictionary, const SegmenterOptions& options)
    : impl_(std::make_unique<Impl>(std::move(dictionary), options)) {}
Segmenter::Segmenter(Segmenter&&) noexcept = default;
Segmenter& Segmenter::operator=(Segmenter&&) noexcept = default;
Segmenter::~Segmenter() = default;

void Segmenter::segment(std::string_view text, const TokenSink& sink) {
  impl_->segment(text, sink);
}

std::vector<Token> Segmenter::segment(std::string_view text) {
  std::vector<Token> tokens;
  segment(text, [&](std::span<const Token> batch) {
    tokens.insert(tokens.end(), batch.begin(), batch.end());
  });
  return tokens;
}

void Segmenter::find_user_words(std::string_view text, const TokenSink& sink) {
  impl_->find_user_words(text, sink);
}

}  // namespace qieci
