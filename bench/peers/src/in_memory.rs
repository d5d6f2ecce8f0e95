//! Library timings, printed as JSON. They leave out reading files and any set-up.

use std::fs::read_to_string;
use std::hint::black_box;
use std::io::Result;
use std::time::{Duration, Instant};

use daachorse::{CharwiseDoubleArrayAhoCorasickBuilder, MatchKind};
use jieba_rs::Jieba;

/// Byte offsets and a word's id, like qieci's token.
type Token = (u32, u32, u32);

/// The distinct words of a dictionary in jieba's format, sorted.
pub fn words_of(dictionary: &str) -> Vec<&str> {
    let mut words: Vec<&str> =
        dictionary.lines().filter_map(|line| line.split(' ').next()).collect();
    words.sort_unstable();
    words.dedup();
    words
}

/// Each value holds the word's id and its length in bytes, which spares the loop counting them.
pub fn crawdad_of(words: &[&str]) -> crawdad::Trie {
    let records = words.iter().zip(0u32..).map(|(word, id)| (word, id << 8 | word.len() as u32));
    crawdad::Trie::from_records(records).unwrap()
}

/// Forward maximum matching: the longest word, or else one character.
#[inline(always)]
pub fn longest_matches(trie: &crawdad::Trie, line: &str, mut on_token: impl FnMut(Token)) {
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let longest = trie.common_prefix_search(rest.chars()).last();
        let value = longest.map_or(first.len_utf8() as u32, |(value, _)| value);
        let begin = (line.len() - rest.len()) as u32;
        on_token((begin, begin + (value & 0xFF), value >> 8));
        rest = &rest[(value & 0xFF) as usize..];
    }
}

/// Prints the fastest of the passes over `text` that fit in a second.
fn time_lines(text: &str, mut count_tokens: impl FnMut(&str) -> usize) {
    let lines: Vec<&str> = text.lines().collect();
    let (started, mut best, mut tokens) = (Instant::now(), Duration::MAX, 0);
    while started.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        tokens = lines.iter().map(|line| count_tokens(line)).sum();
        best = best.min(start.elapsed());
    }
    println!("{{\"seconds\": {}, \"tokens\": {tokens}}}", best.as_secs_f64());
}

fn time_buffered(text: &str, mut fill: impl FnMut(&str, &mut Vec<Token>)) {
    let mut tokens = Vec::new();
    time_lines(text, |line| {
        tokens.clear();
        fill(line, &mut tokens);
        black_box(&tokens).len()
    });
}

pub fn segment(peer: &str, dictionary: &str, text: &str) -> Result<()> {
    let (dictionary, text) = (read_to_string(dictionary)?, read_to_string(text)?);
    let words = words_of(&dictionary);
    match peer {
        "crawdad" => {
            let trie = crawdad_of(&words);
            time_buffered(&text, |line, tokens| {
                longest_matches(&trie, line, |token| tokens.push(token))
            });
        }
        "daachorse" => {
            let automaton = CharwiseDoubleArrayAhoCorasickBuilder::new()
                .match_kind(MatchKind::LeftmostLongest)
                .corpus(text.lines().step_by(10))
                .build::<_, _, u32>(&words)
                .unwrap();
            time_buffered(&text, |line, tokens| {
                let found = automaton.leftmost_find_iter(line);
                tokens.extend(
                    found.map(|word| (word.start() as u32, word.end() as u32, word.value())),
                );
            });
        }
        "jieba" | "jieba-hmm" => {
            let jieba = Jieba::new();
            time_lines(&text, |line| black_box(jieba.cut(line, peer == "jieba-hmm")).len());
        }
        "jieba-search" => {
            let jieba = Jieba::new();
            time_lines(&text, |line| black_box(jieba.cut_for_search(line, true)).len());
        }
        _ => panic!("unknown peer {peer}"),
    }
    Ok(())
}

pub fn build_crawdad(dictionary: &str) -> Result<()> {
    let dictionary = read_to_string(dictionary)?;
    let words = words_of(&dictionary);
    let start = Instant::now();
    let trie = crawdad_of(&words);
    println!("{{\"seconds\": {}, \"bytes\": {}}}", start.elapsed().as_secs_f64(), trie.io_bytes());
    Ok(())
}

pub fn load_jieba() -> Result<()> {
    let start = Instant::now();
    let jieba = black_box(Jieba::new());
    black_box(jieba.cut("我要看湖南卫视", false));
    println!("{{\"seconds\": {}}}", start.elapsed().as_secs_f64());
    Ok(())
}
