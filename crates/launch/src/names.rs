//! What a file's name says about it.

use std::path::Path;

use crate::folder::has_extension;

pub(crate) const PATCH_EXTENSIONS: &[&str] = &["deh", "bex"];
/// Zips that are always a mod. Eternity's are `pke`.
pub(crate) const PK3_EXTENSIONS: &[&str] = &["pk3", "pke"];
pub(crate) const ARCHIVE_EXTENSIONS: &[&str] = &["wad", "zip", "pk3"];
/// What may be left off a name. A pk3 comes later, after the folder that it was probably packed from.
pub(crate) const EXTENSIONS: &[&str] = &["wad", "zip", "deh", "bex", "lmp"];

const DOCUMENT_EXTENSIONS: &[&str] =
    &["txt", "md", "nfo", "diz", "me", "1st", "doc", "rtf", "pdf", "htm", "html", "url", "log"];
/// The sources of scripts. A mod that needs any is told apart by its lumps, so these need no warning of their own.
const SCRIPT_EXTENSIONS: &[&str] = &["zs", "zsc", "dec", "acs"];
const DOCUMENT_NAMES: &[&str] =
    &["readme", "license", "licence", "copying", "changelog", "credits", "authors"];
const BACKUP_EXTENSIONS: &[&str] = &["bak", "old", "orig", "backup1", "backup2", "backup3"];
/// Programs, editors' own files, pictures that Smelt cannot decode, and archives that it cannot open.
const UNUSABLE_EXTENSIONS: &[&str] = &[
    "exe", "com", "dll", "bat", "sh", "cfg", "ini", "dbs", "psd", "xcf", "jpg", "jpeg", "gif", "bmp", "pcx",
    "tga", "dds", "webp", "7z", "pk7", "rar", "tar", "gz", "lzh", "arj",
];

/// The lumps of text that Smelt looks for. People name their files `.txt`, as they do a readme.
const TEXT_LUMPS: &[&str] = &[
    "dehacked", "umapinfo", "complvl", "options", "musinfo", "gameinfo", "gameconf", "sndinfo", "zscript",
    "decorate", "loadacs", "skydefs", "sbardef", "demoloop",
];
/// Other lumps that mods often replace, by whole names and by how names start.
const LUMPS: &[&str] = &[
    "playpal", "colormap", "tranmap", "pnames", "texture1", "texture2", "animated", "switches", "genmidi",
    "titlepic", "interpic", "bossback", "credit", "help", "help1", "help2", "victory2", "endpic", "stbar",
];
const LUMP_PREFIXES: &[&str] = &["d_", "ds", "m_", "cwilv", "wilv", "stf", "stcfn", "rsky", "pfub"];

/// What a file in a zip or a folder is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Wad,
    Patch,
    Pk3,
    Zip,
    /// It has the name of a lump of text, such as `umapinfo.txt`.
    TextLump,
    /// It has the name of another well-known lump, such as `D_RUNNIN.ogg`.
    KnownLump,
    /// It is a lump if it is in a place for lumps.
    Unknown,
    /// It is for people to read.
    Document,
    Unusable,
}

impl Kind {
    pub(crate) fn of(name: &str) -> Self {
        let stem = stem(name).to_lowercase();
        let is_among = |names: &[&str]| names.contains(&stem.as_str());
        let has_prefix = stem.len() <= 8 && LUMP_PREFIXES.iter().any(|prefix| stem.starts_with(prefix));
        match name {
            _ if has_extension(name, &["wad"]) => Self::Wad,
            _ if has_extension(name, PATCH_EXTENSIONS) => Self::Patch,
            _ if has_extension(name, PK3_EXTENSIONS) => Self::Pk3,
            _ if has_extension(name, &["zip"]) => Self::Zip,
            _ if has_extension(name, BACKUP_EXTENSIONS) || name.ends_with('~') => Self::Unusable,
            _ if has_extension(name, UNUSABLE_EXTENSIONS) => Self::Unusable,
            _ if is_among(TEXT_LUMPS) => Self::TextLump,
            _ if has_extension(name, DOCUMENT_EXTENSIONS) => Self::Document,
            _ if has_extension(name, SCRIPT_EXTENSIONS) => Self::Document,
            _ if is_among(DOCUMENT_NAMES) && Path::new(name).extension().is_none() => Self::Document,
            _ if is_among(LUMPS) || has_prefix => Self::KnownLump,
            _ => Self::Unknown,
        }
    }

    pub(crate) fn is_known_lump(self) -> bool {
        matches!(self, Self::TextLump | Self::KnownLump)
    }

    /// Whether it is read as a file of its own.
    pub(crate) fn is_file(self) -> bool {
        matches!(self, Self::Wad | Self::Patch | Self::Pk3 | Self::Zip)
    }
}

/// A name up to its first dot.
pub(crate) fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Whether a file or folder is one that a system leaves behind.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// The first few of `names`, for a message.
pub(crate) fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    match names.split_at_checked(MOST) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
