//! The text of a PDF.

use lopdf::{
    Dictionary, Document, LoadOptions, ObjectId, Stream,
    content::{Content, Operation},
};
use unicode_normalization::UnicodeNormalization;

use super::content::{MAX_TEXT_BYTES, MAX_UNZIPPED_MIB, damaged};
use crate::Result;

const MAX_PAGES: usize = 2_000;
const MAX_STREAM_BYTES: usize = (MAX_UNZIPPED_MIB << 20) as usize;

pub fn text(bytes: &[u8]) -> Result<String> {
    let options = LoadOptions::with_max_decompressed_size(MAX_STREAM_BYTES);
    let mut document = Document::load_mem_with_options(bytes, options).map_err(damaged)?;
    if document.is_encrypted() {
        return Err(damaged("it needs a password"));
    }
    let mut text = String::new();
    for (number, page) in document.get_pages().into_iter().take(MAX_PAGES) {
        if text.len() >= MAX_TEXT_BYTES {
            break;
        }
        mark_lines(&mut document, page).map_err(damaged)?;
        // A ligature, as in “office”, would hide its word from a search.
        text.extend(document.extract_text_with_limit(&[number], MAX_STREAM_BYTES).map_err(damaged)?.nfkc());
    }
    Ok(text)
}

/// Keeps the page's text alone, with each move up or down as a new line. The library ignores moves, and so would join
/// the last word of a line to the first of the next.
fn mark_lines(document: &mut Document, page: ObjectId) -> lopdf::Result<()> {
    let drawn = Content::decode(&document.get_page_content_with_limit(page, MAX_STREAM_BYTES)?)?;
    let mut height = None;
    let kept = drawn.operations.into_iter().filter_map(|operation| {
        let y = operation.operands.last().and_then(|y| y.as_float().ok());
        let is_new_line = match operation.operator.as_str() {
            "Tf" | "Tj" | "TJ" | "'" | "\"" | "T*" | "ET" => return Some(operation),
            "Td" | "TD" => y != Some(0.0),
            "Tm" => std::mem::replace(&mut height, y) != y,
            _ => false,
        };
        is_new_line.then(|| Operation::new("T*", Vec::new()))
    });
    let content = Content { operations: kept.collect::<Vec<_>>() }.encode()?;
    let stream = document.add_object(Stream::new(Dictionary::new(), content));
    document.get_dictionary_mut(page)?.set("Contents", stream);
    Ok(())
}
