//! The files under a folder, in order of name, with what their place says about them.

use std::{
    collections::HashSet,
    ffi::OsStr,
    fs::{self, FileType},
    io,
    path::{Path, PathBuf},
};

use steward_domain::{mail::Marks, problem::Problem};

use super::unreadable;
use crate::mail::marks;

pub struct Found {
    pub path: PathBuf,
    pub marks: Marks,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Asked for by name, so it must be readable.
    Named,
    /// Among other files, which may be anything.
    Folder,
    /// In a Maildir's `cur` or `new`, so it is one message.
    Maildir,
}

struct Folder {
    path: PathBuf,
    /// Only the names are held, the next one last.
    names: Vec<(Box<OsStr>, FileType)>,
    marks: Marks,
    place: Place,
}

#[derive(Default)]
pub struct Tree {
    open: Vec<Folder>,
    /// Real paths, so that links lead into no folder twice.
    visited: HashSet<PathBuf>,
    pub saw_maildir: bool,
}

impl Tree {
    pub fn enter(&mut self, path: PathBuf, inherited: Marks) -> io::Result<()> {
        if !self.visited.insert(path.canonicalize()?) {
            return Ok(());
        }
        let entries = fs::read_dir(&path)?.map(|entry| {
            let entry = entry?;
            Ok((entry.file_name().into_boxed_os_str(), entry.file_type()?))
        });
        let mut names = entries.collect::<io::Result<Vec<_>>>()?;
        names.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        let holds_messages = (path.ends_with("cur") || path.ends_with("new")) && path.parent().is_some_and(is_maildir);
        self.saw_maildir |= holds_messages;
        let mailbox = path.parent().filter(|_| holds_messages).unwrap_or(&path);
        let marks = marks::merge(inherited, marks::of_mailbox(&name_of(mailbox)));
        self.open.push(Folder {
            path,
            names,
            marks,
            place: if holds_messages { Place::Maildir } else { Place::Folder },
        });
        Ok(())
    }
}

impl Iterator for Tree {
    type Item = Result<Found, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let folder = self.open.last_mut()?;
            let Some((name, kind)) = folder.names.pop() else {
                self.open.pop();
                continue;
            };
            let (path, marks) = (folder.path.join(&*name), folder.marks);
            let hidden = name.as_encoded_bytes().starts_with(b".");
            // A dangling link stays a link, and is passed over like a socket or a pipe.
            let kind = if kind.is_symlink() { path.metadata().map_or(kind, |target| target.file_type()) } else { kind };
            if kind.is_file() && !hidden {
                return Some(Ok(Found { path, marks, place: folder.place }));
            }
            let passed_over = || hidden && !is_maildir(&path) || *name == *"tmp" && is_maildir(&folder.path);
            if kind.is_dir()
                && !passed_over()
                && let Err(error) = self.enter(path.clone(), marks)
            {
                return Some(Err(unreadable(&path, &error)));
            }
        }
    }
}

/// Copies and archives often lose a Maildir's empty folders.
fn is_maildir(path: &Path) -> bool {
    path.join("cur").is_dir() || path.join("new").is_dir() && path.join("tmp").is_dir()
}

pub fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
