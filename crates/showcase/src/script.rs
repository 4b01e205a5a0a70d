//! Reads a source as a stream of words.
//!
//! Line ends mean nothing, `//` starts a comment, and quotes keep words together. `define NAME ... end`
//! makes NAME stand for the words between, with `$1` to `$9` standing for the words that follow it.
//! The sources are part of the program, so a mistake in one is a panic that names its line.

use std::collections::{HashMap, VecDeque};
use std::str::FromStr;

#[derive(Clone, Copy)]
struct Word {
    text: &'static str,
    line: usize,
}

#[derive(Clone)]
pub(crate) struct Script {
    file: &'static str,
    words: VecDeque<Word>,
    /// The line of the last word that was read.
    line: usize,
}

impl Script {
    pub(crate) fn new(file: &'static str, source: &'static str) -> Self {
        let words = (1..)
            .zip(source.lines())
            .flat_map(|(line, text)| split(text).map(move |text| Word { text, line }));
        Self { file, words: words.collect(), line: 0 }.expanded()
    }

    /// The next word, unless the script is over.
    pub(crate) fn command(&mut self) -> Option<&'static str> {
        let word = self.words.pop_front()?;
        self.line = word.line;
        Some(word.text)
    }

    pub(crate) fn word(&mut self) -> &'static str {
        self.command().unwrap_or_else(|| self.fail("more words")).trim_matches('"')
    }

    pub(crate) fn number<T: FromStr>(&mut self) -> T {
        self.word().parse().unwrap_or_else(|_| self.fail("a number"))
    }

    /// Reads words for as long as `read` makes something of them.
    pub(crate) fn list<T>(&mut self, read: impl Fn(&'static str) -> Option<T>) -> Vec<T> {
        let items: Vec<_> = self.words.iter().map_while(|word| read(word.text)).collect();
        self.words.drain(..items.len());
        items
    }

    /// The words up to the next `last`, as a script of their own.
    pub(crate) fn until(&mut self, last: &str) -> Self {
        let len = self.words.iter().position(|word| word.text == last).unwrap_or_else(|| self.fail(last));
        let words = self.words.drain(..=len).take(len).collect();
        Self { words, ..*self }
    }

    pub(crate) fn fail(&self, expected: &str) -> ! {
        panic!("{}:{}: expected {expected}", self.file, self.line)
    }

    fn expanded(mut self) -> Self {
        let mut macros = HashMap::<_, VecDeque<Word>>::new();
        let mut words = VecDeque::new();
        while let Some(word) = self.words.pop_front() {
            if word.text == "define" {
                macros.insert(self.word(), self.until("end").words);
            } else if let Some(body) = macros.get(word.text) {
                let parameter = |word: &Word| word.text.strip_prefix('$')?.parse::<usize>().ok();
                let arguments: Vec<_> =
                    self.words.drain(..body.iter().filter_map(parameter).max().unwrap_or(0)).collect();
                for word in body.iter().rev() {
                    self.words.push_front(parameter(word).map_or(*word, |number| arguments[number - 1]));
                }
            } else {
                words.push_back(word);
            }
        }
        Self { words, ..self }
    }
}

fn split(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let len = match line.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map(|len| len + 2),
            None => line.find(' '),
        };
        let (word, rest) = line.split_at(len.unwrap_or(line.len()));
        line = rest;
        Some(word).filter(|word| !word.is_empty() && !word.starts_with("//"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macros_take_arguments_and_nest() {
        let source = "define pair $2 $1 end // \"a comment\"\ndefine say pair \"b c\" $1 end say a d";
        assert_eq!(Script::new("test", source).list(Some), ["a", "\"b c\"", "d"]);
    }
}
