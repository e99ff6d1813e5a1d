//! A quick estimate of a text's tokens. It errs high on words, and follows how tokenizers split digits and marks.

#[derive(Clone, Copy, PartialEq)]
enum Run {
    Letters,
    Digits,
    Marks,
    Spaces,
}

pub fn estimate(text: &str) -> usize {
    let (mut tokens, mut run, mut length, mut previous) = (0, Run::Spaces, 0_usize, b' ');
    let cost = |run, length: usize| match run {
        Run::Letters => length.div_ceil(6),
        Run::Digits => length.div_ceil(3),
        Run::Marks => length.div_ceil(2),
        Run::Spaces => usize::from(length > 1),
    };
    for character in text.chars() {
        if !character.is_ascii() {
            tokens += if character.len_utf8() == 4 { 3 } else { 1 };
            continue;
        }
        let byte = character as u8;
        let kind = match byte {
            b'a'..=b'z' | b'A'..=b'Z' => Run::Letters,
            b'0'..=b'9' => Run::Digits,
            b' ' => Run::Spaces,
            _ => Run::Marks,
        };
        if kind != run || previous.is_ascii_lowercase() && byte.is_ascii_uppercase() {
            // A space joins the word after it, but not a number.
            tokens += cost(run, length) + usize::from(kind == Run::Digits && previous == b' ');
            (run, length) = (kind, 0);
        }
        (length, previous) = (length + 1, byte);
    }
    tokens + cost(run, length)
}
