//! `qieci cut` on crawdad. It prints its seconds after loading on standard error.

use std::collections::HashMap;
use std::fs::{read_to_string, File};
use std::io::{Result, Write};
use std::os::fd::FromRawFd;
use std::time::Instant;

use crate::in_memory::{crawdad_of, longest_matches, words_of};
use crate::programs::for_each_line;

fn write_lines(text: &str, mut write_line: impl FnMut(&str, &mut Vec<u8>)) -> Result<()> {
    let start = Instant::now();
    // SAFETY: nothing else uses standard output, whose own handle would search for line ends.
    let mut output = unsafe { File::from_raw_fd(1) };
    let mut buffer = Vec::with_capacity(1 << 18);
    for_each_line(text, |line| {
        write_line(std::str::from_utf8(line).unwrap(), &mut buffer);
        buffer.push(b'\n');
        if buffer.len() >= 1 << 17 {
            output.write_all(&buffer).unwrap();
            buffer.clear();
        }
    })?;
    output.write_all(&buffer)?;
    eprintln!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

fn push_json_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    if text == "\"" || text == "\\" {
        out.push(b'\\'); // No longer word holds either.
    }
    out.extend_from_slice(text.as_bytes());
    out.push(b'"');
}

pub fn cut(format: &str, dictionary: &str, text: &str) -> Result<()> {
    let dictionary = read_to_string(dictionary)?;
    let words = words_of(&dictionary);
    let trie = crawdad_of(&words);
    let by_word: HashMap<&str, &str> = dictionary
        .lines()
        .map(|line| (line.split(' ').next().unwrap(), line.rsplit(' ').next().unwrap()))
        .collect();
    let mut names: Vec<&str> = by_word.values().copied().collect();
    names.sort_unstable();
    names.dedup();
    let natures: Vec<u8> =
        words.iter().map(|word| names.binary_search(&by_word[word]).unwrap() as u8).collect();
    let nature = |id: u32| names[natures[id as usize] as usize].as_bytes();

    match format {
        "words" => write_lines(text, |line, out| {
            longest_matches(&trie, line, |(begin, end, _)| {
                out.extend_from_slice(&line.as_bytes()[begin as usize..end as usize]);
                out.push(b' ');
            })
        }),
        "tagged" => write_lines(text, |line, out| {
            longest_matches(&trie, line, |(begin, end, id)| {
                out.extend_from_slice(&line.as_bytes()[begin as usize..end as usize]);
                out.push(b'/');
                out.extend_from_slice(nature(id));
                out.push(b' ');
            })
        }),
        _ => write_lines(text, |line, out| {
            let (mut offset, mut digits) = (0, itoa::Buffer::new());
            out.extend_from_slice(b"{\"tokens\":[");
            longest_matches(&trie, line, |(begin, end, id)| {
                let word = &line[begin as usize..end as usize];
                out.extend_from_slice(if begin == 0 { b"{\"text\":" } else { b",{\"text\":" });
                push_json_string(word, out);
                out.extend_from_slice(b",\"word\":");
                push_json_string(word, out);
                out.extend_from_slice(b",\"nature\":\"");
                out.extend_from_slice(nature(id));
                out.extend_from_slice(b"\",\"start\":");
                out.extend_from_slice(digits.format(offset).as_bytes());
                offset += word.chars().count();
                out.extend_from_slice(b",\"end\":");
                out.extend_from_slice(digits.format(offset).as_bytes());
                out.push(b'}');
            });
            out.extend_from_slice(b"]}");
        }),
    }
}
