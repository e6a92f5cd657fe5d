//! The values of `as` that spell a string or a number as text.

use proc_macro2::Ident;

use super::forms::{NumberForm, TEXTS};
use super::item::Item;
use super::values::number_up_to;
use crate::errors::Errors;

#[derive(Clone, Copy)]
pub(crate) enum Text {
    /// The form says the byte order of the units.
    Utf16(NumberForm),
    Digits {
        radix: u8,
        is_upper: bool,
        width: Option<u32>,
    },
}

impl Text {
    /// Whether an `as` names one of these, or else an integer form.
    pub(super) fn is_meant(item: &Item) -> bool {
        let word = item.value::<Ident>(&mut Errors::default());
        item.is_list() || word.is_some_and(|word| TEXTS.iter().any(|text| word == text))
    }

    pub(super) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let (word, parts): (Ident, _) = match item.is_list() {
            true => item.value_and_parts(|input| input.parse(), errors)?,
            false => (item.value(errors)?, Vec::new()),
        };
        let mut digits = None;
        for part in parts {
            match part.name().as_str() {
                "digits" if !word.to_string().starts_with("utf16") => {
                    part.store(&mut digits, number_up_to(64, &part, errors), errors);
                }
                _ => item.misused(&part.key, errors),
            }
        }
        let width = digits.map(|digits| digits.value);
        Some(match word.to_string().as_str() {
            "utf16" => Self::Utf16(NumberForm::Fixed),
            "utf16le" => Self::Utf16(NumberForm::Le),
            "utf16be" => Self::Utf16(NumberForm::Be),
            "octal" => Self::Digits { radix: 8, is_upper: false, width },
            "decimal" => Self::Digits { radix: 10, is_upper: false, width },
            "hex" => Self::Digits { radix: 16, is_upper: false, width },
            "upper_hex" => Self::Digits { radix: 16, is_upper: true, width },
            _ => {
                item.misused(word, errors);
                return None;
            }
        })
    }
}
