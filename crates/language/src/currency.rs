//! The signs, codes and names of currencies.

use crate::{
    cursor::{Cursor, Parsed},
    text::Kind,
};

/// An ISO 4217 code, or `None` for a name that several currencies share.
pub type Currency = Option<&'static str>;

/// Codes that are also English words are left out.
const CODES: [&str; 42] = [
    "AED", "ARS", "AUD", "BDT", "BGN", "BRL", "CAD", "CHF", "CLP", "CNY", "CZK", "DKK", "EGP", "EUR", "GBP", "HKD",
    "HUF", "IDR", "ILS", "INR", "ISK", "JPY", "KES", "KRW", "KWD", "LKR", "MXN", "MYR", "NGN", "NOK", "NZD", "PKR",
    "PLN", "QAR", "SAR", "SEK", "SGD", "THB", "TWD", "UAH", "USD", "VND",
];
/// These count only in capitals.
const WORD_CODES: [&str; 7] = ["COP", "MOP", "PHP", "RON", "RUB", "TRY", "ZAR"];

const DOLLAR_PREFIXES: &[(&str, &str)] = &[
    ("us|u . s .", "USD"),
    ("a|au", "AUD"),
    ("c|ca|can|cdn", "CAD"),
    ("hk", "HKD"),
    ("nz", "NZD"),
    ("s|sg", "SGD"),
    ("nt", "TWD"),
    ("r", "BRL"),
    ("mex|mx", "MXN"),
];

const NATIONAL: &[(&str, &str)] = &[
    ("us|u . s .|u . s|american|united states", "USD"),
    ("australian|aussie", "AUD"),
    ("canadian", "CAD"),
    ("hong kong|hk", "HKD"),
    ("new zealand|nz", "NZD"),
    ("singapore", "SGD"),
    ("new taiwan|taiwan|nt", "TWD"),
    ("british|uk", "GBP"),
    ("egyptian", "EGP"),
    ("swiss", "CHF"),
    ("french", "FRF"),
    ("belgian", "BEF"),
    ("german|deutsche|west german", "DEM"),
    ("finnish", "FIM"),
    ("japanese", "JPY"),
    ("chinese|renminbi", "CNY"),
    ("south korean|korean", "KRW"),
    ("indian", "INR"),
    ("pakistani", "PKR"),
    ("mexican", "MXN"),
    ("philippine", "PHP"),
    ("argentine", "ARS"),
    ("chilean", "CLP"),
    ("colombian", "COP"),
    ("brazilian", "BRL"),
    ("swedish", "SEK"),
    ("norwegian", "NOK"),
    ("danish", "DKK"),
    ("czech", "CZK"),
    ("russian", "RUB"),
    ("turkish", "TRY"),
    ("thai", "THB"),
    ("south african", "ZAR"),
    ("saudi", "SAR"),
    ("uae", "AED"),
    ("malaysian", "MYR"),
    ("indonesian", "IDR"),
    ("polish", "PLN"),
    ("vietnamese", "VND"),
];

const CHINESE: &[(&str, &str)] = &[
    ("人民币", "CNY"),
    ("美元|美金|美刀|美圆", "USD"),
    ("欧元", "EUR"),
    ("英镑", "GBP"),
    ("日元|日圆|日币|円", "JPY"),
    ("港元|港币|港圆", "HKD"),
    ("新台币|台币", "TWD"),
    ("韩元|韩币|韩圆", "KRW"),
    ("澳元|澳币|澳大利亚元", "AUD"),
    ("加元|加币|加拿大元", "CAD"),
    ("新加坡元|新币|新元", "SGD"),
    ("新西兰元|纽币|纽元", "NZD"),
    ("澳门元|澳门币", "MOP"),
    ("瑞士法郎|瑞郎", "CHF"),
    ("卢布", "RUB"),
    ("泰铢", "THB"),
    ("印度卢比", "INR"),
    ("越南盾", "VND"),
    ("马币|林吉特", "MYR"),
];

fn code(at: Cursor) -> Option<&'static str> {
    let word = Some(at.word()).filter(|word| word.len() == 3)?;
    let any_case = CODES.iter().find(|code| code.eq_ignore_ascii_case(word));
    any_case.or_else(|| WORD_CODES.iter().find(|code| **code == at.quote(at.next()))).copied()
}

/// A sign or code, which may stand on either side of the number.
fn symbol(at: Cursor) -> Parsed<Currency> {
    let currency = match at.word() {
        "$" => None,
        // The yen shares this sign. Chinese characters with no kana among them settle it.
        "¥" => is_in_chinese(at).then_some("CNY"),
        "€" => Some("EUR"),
        "£" => Some("GBP"),
        "₹" => Some("INR"),
        "₩" => Some("KRW"),
        "₽" => Some("RUB"),
        "₺" => Some("TRY"),
        "₪" => Some("ILS"),
        "₫" => Some("VND"),
        "₱" => Some("PHP"),
        "₦" => Some("NGN"),
        "฿" => Some("THB"),
        "rmb" => Some("CNY"),
        "rm" if at.quote(at.next()) == "RM" && at.next().is_glued() => Some("MYR"),
        "ntd" => Some("TWD"),
        _ if at.is_kind(Kind::Han) => return at.pick(CHINESE).map(|(code, end)| (Some(code), end)),
        _ => Some(code(at)?),
    };
    Some((currency, at.next()))
}

fn is_in_chinese(at: Cursor) -> bool {
    const REACH: usize = 60;
    let near =
        || Cursor { index: at.index.saturating_sub(REACH), ..at }.until(Cursor { index: at.index + REACH, ..at });
    near().any(|place| place.is_kind(Kind::Han))
        && !near().any(|place| place.word().starts_with(|c| ('ぁ'..='ヿ').contains(&c)))
}

/// What stands before a number: `$`, `HK$`, `USD $`, `人民币`.
pub fn prefix(at: Cursor) -> Parsed<Currency> {
    if (at.next().word() == "$" || at.word() == "u")
        && let Some((code, sign)) = at.pick(DOLLAR_PREFIXES).filter(|(_, sign)| sign.word() == "$")
    {
        // "Pay us $50" and "a $50 fee" name no country.
        let is_word = at.word() == "a" || (at.is("us|can") && at.quote(sign) != "US" && sign.next().is_glued());
        if sign.is_glued() || !is_word {
            return Some((Some(code), sign.next()));
        }
    }
    if at.word() == "rs" {
        return Some((None, at.next().skip(".")));
    }
    let (currency, end) = symbol(at)?;
    Some((currency, if at.is_kind(Kind::Mark) { end } else { end.skip(":").skip("$|¥|€|£") }))
}

/// What stands after a number: `€`, `USD`, `Canadian dollars`, `元`.
pub fn suffix(at: Cursor) -> Parsed<Currency> {
    if let Some(end) = at.eat("元|圆|块钱").or_else(|| at.eat("块").filter(|end| counts_money(*end))) {
        return (!at.is("元旦|元宵|元素|元件|元月"))
            .then(|| symbol(end).filter(|_| end.is_kind(Kind::Han)).unwrap_or((Some("CNY"), end)));
    }
    if let Some(found) = symbol(at).or_else(|| name(at)) {
        return Some(found);
    }
    // Looking for the name first spares most numbers the search of the table.
    at.next()
        .until(Cursor { index: at.index + 5, ..at })
        .find(|place| name(*place).is_some() || place.is("won|marks|real|crowns"))?;
    let (code, unit) = at.pick(NATIONAL)?;
    Some((Some(code), name(unit).map(|(_, end)| end).or_else(|| unit.eat("won|marks|real|crowns"))?))
}

/// 块 also counts pieces, as in 三块蛋糕.
fn counts_money(after: Cursor) -> bool {
    !after.is_kind(Kind::Han)
        || crate::number::chinese_digit(after.word()).is_some()
        || after.is("的|给|吧|了|左右|就|整|人民币|美")
}

fn name(at: Cursor) -> Parsed<Currency> {
    let currency = match at.word() {
        "dollar" | "dollars" | "buck" | "bucks" | "peso" | "pesos" | "franc" | "francs" | "rupee" | "rupees"
        | "krona" | "kronor" | "krone" | "kroner" | "kr" | "koruna" | "lira" | "lire" | "dirham" | "dirhams"
        | "riyal" | "riyals" | "dinar" | "dinars" => None,
        "pound" | "pounds" if at.next().word() == "sterling" => return Some((Some("GBP"), at.next().next())),
        "pound" | "pounds" if !at.next().is("of|per|heavier|lighter") => None,
        "sterling" | "quid" => Some("GBP"),
        "euro" | "euros" => Some("EUR"),
        "yen" => Some("JPY"),
        "yuan" | "renminbi" => Some("CNY"),
        "won" if at.back().is("thousand|million|billion|trillion|000") => Some("KRW"),
        "ruble" | "rubles" | "rouble" | "roubles" => Some("RUB"),
        "baht" => Some("THB"),
        "rand" => Some("ZAR"),
        "reais" => Some("BRL"),
        "ringgit" => Some("MYR"),
        "rupiah" => Some("IDR"),
        "zloty" | "zlotys" | "zł" => Some("PLN"),
        "shekel" | "shekels" => Some("ILS"),
        "forint" | "forints" => Some("HUF"),
        "naira" => Some("NGN"),
        "dong" => Some("VND"),
        _ => return None,
    };
    Some((currency, at.next()))
}

/// The name of a hundredth.
pub fn cent(at: Cursor) -> Parsed<Currency> {
    at.pick(&[
        ("cent|cents|¢|centavos|centimes|paise", None),
        ("penny|pence|便士", Some("GBP")),
        ("美分|us cents", Some("USD")),
        ("欧分|euro cents", Some("EUR")),
        ("分钱|fen", Some("CNY")),
    ])
}
