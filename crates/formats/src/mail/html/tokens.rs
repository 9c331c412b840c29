//! Feeds html5gum's tokens to a page, keeping only the few attributes that matter.

use std::convert::Infallible;

use html5gum::{Emitter, Error, State, Tokenizer};

use super::Page;

#[derive(Default)]
pub struct Tag {
    pub name: Vec<u8>,
    pub href: Vec<u8>,
    pub style: Vec<u8>,
    /// The values of `class`, `id` and `type`, run together.
    pub labels: Vec<u8>,
    pub hidden: bool,
}

pub fn feed(html: &str, page: &mut Page) {
    let feeder = Feeder { page, tag: Tag::default(), attribute: Vec::new(), text: Vec::new(), ends: false, code: None };
    let Ok(()) = Tokenizer::new_with_emitter(html, feeder).finish();
}

struct Feeder<'a, 'b> {
    page: &'a mut Page<'b>,
    tag: Tag,
    attribute: Vec<u8>,
    text: Vec<u8>,
    ends: bool,
    /// The open element whose content is not for reading, such as a style sheet.
    code: Option<&'static [u8]>,
}

impl Feeder<'_, '_> {
    fn flush(&mut self) {
        if !self.text.is_empty() {
            match str::from_utf8(&self.text) {
                Ok(text) => self.page.text(text),
                Err(_) => self.page.text(&String::from_utf8_lossy(&self.text)),
            }
            self.text.clear();
        }
    }

    fn begin(&mut self, ends: bool) {
        let Tag { name, href, style, labels, hidden } = &mut self.tag;
        [name, href, style, labels].into_iter().for_each(Vec::clear);
        *hidden = false;
        self.ends = ends;
    }
}

impl Emitter for Feeder<'_, '_> {
    type Token = Infallible;

    fn emit_string(&mut self, text: &[u8]) {
        if self.code.is_none() {
            self.text.extend_from_slice(text);
        }
    }

    fn init_start_tag(&mut self) {
        self.begin(false);
    }

    fn init_end_tag(&mut self) {
        self.begin(true);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.tag.name.extend_from_slice(name);
    }

    fn init_attribute(&mut self) {
        self.attribute.clear();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.attribute.extend_from_slice(name);
        self.tag.hidden |= self.attribute == b"hidden";
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        match self.attribute.as_slice() {
            b"href" => self.tag.href.extend_from_slice(value),
            b"style" => self.tag.style.extend_from_slice(value),
            b"class" | b"id" | b"type" => self.tag.labels.extend_from_slice(value),
            _ => {}
        }
    }

    /// A browser would leave `<title/>` open, and hide the whole message.
    fn set_self_closing(&mut self) {
        self.ends |= matches!(self.tag.name.as_slice(), b"title" | b"style" | b"script");
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.flush();
        self.code = None;
        if self.ends {
            self.page.close(&self.tag.name);
            return None;
        }
        let (name, state): (&[u8], _) = match self.tag.name.as_slice() {
            b"style" => (b"style", State::RawText),
            b"script" => (b"script", State::ScriptData),
            b"title" => (b"title", State::RcData),
            _ => {
                self.page.open(&self.tag);
                return None;
            }
        };
        self.code = Some(name);
        Some(state)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.ends && self.code == Some(&self.tag.name)
    }

    fn emit_eof(&mut self) {
        self.flush();
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_error(&mut self, _: Error) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
