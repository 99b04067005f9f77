//! Puts `#` in the place of data, so that one defect has one message in every run.

/// A run of this many hexadecimal digits and hyphens is taken for a hash or a UUID.
const SHORTEST_HASH: usize = 8;

pub fn mask_numbers(text: &str) -> String {
    mask(text, leading_digits)
}

pub fn mask_numbers_and_hashes(text: &str) -> String {
    mask(text, |rest| {
        let is_hash = |byte: &u8| byte.is_ascii_hexdigit() || *byte == b'-';
        match rest.bytes().take_while(is_hash).count() {
            length @ SHORTEST_HASH.. => length,
            _ => leading_digits(rest),
        }
    })
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `leading_data` says how many bytes at the start of a text are data.
fn mask(text: &str, leading_data: impl Fn(&str) -> usize) -> String {
    let mut masked = String::new();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        match leading_data(rest) {
            0 => {
                masked.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
            length => {
                masked.push('#');
                rest = &rest[length..];
            }
        }
    }
    masked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_is_masked() {
        for (text, without_numbers, without_hashes) in [
            ("", "", ""),
            ("größe 12 × 3", "größe # × #", "größe # × #"),
            ("logo.3f9A0c1.png", "logo.#f#A#c#.png", "logo.#f#A#c#.png"),
            ("logo.3f9A0c1d.png", "logo.#f#A#c#d.png", "logo.#.png"),
            ("img-0a1b-2c3d.png", "img-#a#b-#c#d.png", "img#.png"),
        ] {
            assert_eq!(mask_numbers(text), without_numbers);
            assert_eq!(mask_numbers_and_hashes(text), without_hashes);
        }
    }
}
