//! Secrets that are known by how they start: private keys, API tokens, and passwords inside addresses.

use super::{Found, Secret, plain::Plain};

/// A prefix, and how many letters and digits follow it at the least.
#[rustfmt::skip]
const TOKENS: &[(&str, usize)] = &[
    ("sk-", 30), ("sk_live_", 16), ("sk_test_", 16), ("rk_live_", 16), ("whsec_", 24), ("shpat_", 30),
    ("ghp_", 30), ("gho_", 30), ("ghu_", 30), ("ghs_", 30), ("ghr_", 30), ("github_pat_", 30), ("glpat-", 18),
    ("xoxb-", 20), ("xoxp-", 20), ("xoxa-", 20), ("xoxs-", 20), ("xapp-", 20),
    ("AKIA", 16), ("ASIA", 16), ("AIza", 30), ("ya29.", 30), ("GOCSPX-", 24), ("LTAI", 12), ("AKID", 32),
    ("SG.", 40), ("npm_", 36), ("pypi-AgE", 40), ("hf_", 30), ("dop_v1_", 40), ("pat-na1-", 30), ("pat-eu1-", 30),
    ("eyJhbGci", 40), ("eyJ0eXAi", 40), ("AGE-SECRET-KEY-1", 40),
];
/// How much of a token is looked at to judge it.
const SAMPLE: usize = 80;

pub fn find(plain: &Plain, found: &mut Vec<Found>) {
    let (mut done, mut previous) = (0, b' ');
    for (at, byte) in plain.text.bytes().enumerate() {
        let starts_word = !std::mem::replace(&mut previous, byte).is_ascii_alphanumeric();
        let secret = match byte {
            _ if at < done => None,
            b':' => login_in_address(plain, at),
            b'B' | b'P' if starts_word => private_key(plain, at),
            b'A'..=b'z' if starts_word => token(plain, at, byte),
            _ => None,
        };
        if let Some(secret) = secret {
            done = secret.1.end;
            found.push(secret);
        }
    }
}

fn token(plain: &Plain, at: usize, first: u8) -> Option<Found> {
    let rest = plain.text.get(at..)?;
    let mut alike = TOKENS.iter().filter(|(prefix, _)| prefix.as_bytes().first() == Some(&first));
    let &(prefix, least) = alike.find(|(prefix, _)| rest.starts_with(prefix))?;
    let is_dotted = prefix.ends_with('.') || prefix.starts_with("eyJ");
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte) || is_dotted && byte == b'.';
    let body: Vec<u8> = rest.bytes().skip(prefix.len()).take(SAMPLE).take_while(|&byte| is_part(byte)).collect();
    let count = |class: fn(&u8) -> bool| body.iter().filter(|byte| class(byte)).count();
    let (digits, upper, lower) =
        (count(u8::is_ascii_digit), count(u8::is_ascii_uppercase), count(u8::is_ascii_lowercase));
    let is_random = match prefix {
        "AKIA" => body.len() == least && lower == 0,
        "ASIA" => body.len() == least && lower == 0 && digits > 0,
        // Words with dashes between them are the name of a page or a file.
        _ => {
            body.split(|byte| b"-_".contains(byte)).any(|piece| piece.len() >= 12)
                && (digits > 0 || upper.min(lower) > 3)
        }
    };
    let secret = if prefix.starts_with("AGE") { Secret::PrivateKey } else { Secret::ApiToken };
    (is_random && digits + upper + lower >= least).then(|| (secret, at..plain.end_of(at + prefix.len(), is_part)))
}

fn private_key(plain: &Plain, at: usize) -> Option<Found> {
    let line = plain.after(at, 48).lines().next()?;
    let closing = if line.starts_with("putty-user-key-file-") {
        "private-mac:"
    } else if line.starts_with("begin ") && line.contains("private key") && plain.before(at, 3).contains("--") {
        "--end "
    } else {
        return None;
    };
    let last_line = plain.lower.get(at..)?.find(closing).map_or(plain.lower.len(), |offset| at + offset);
    Some((Secret::PrivateKey, at..plain.end_of(last_line, |byte| byte != b'\n')))
}

/// As in `postgres://name:password@host`.
fn login_in_address(plain: &Plain, at: usize) -> Option<Found> {
    let rest = plain.after(at, 200).strip_prefix("://")?;
    let authority = rest.split(|c: char| !c.is_ascii_graphic() || "/?<>\",".contains(c)).next()?;
    let (name, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    let start = at + "://".len() + name.len() + 1;
    let is_real = !["", "password", "pass"].contains(&password) && !password.starts_with(['$', '*', '{']);
    is_real.then_some((Secret::Password, start..start + password.len()))
}
