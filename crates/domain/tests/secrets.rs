//! Every sample is made up; the card numbers are the networks' published test numbers.

use proptest::{prelude::*, test_runner::RngSeed};
use steward_domain::secrets::{Secret, find, mask};

struct Row {
    secret: Secret,
    /// What stands between ‹ and › must be gone once masked.
    found: &'static [&'static str],
    passed: &'static [&'static str],
}

#[rustfmt::skip]
const TABLE: &[Row] = &[
    Row {
        secret: Secret::CardNumber,
        found: &[
            "‹4111111111111111›", "‹4111 1111 1111 1111›", "‹5555-5555-5555-4444›", "‹4111.1111.1111.1111›",
            "‹3782 822463 10005›", "‹3056 930902 5904›", "‹6011111111111117›", "‹2223003122003222›", "卡号‹6200000000000005›。",
            "‹6205 5000 0000 0000 004›", "‹４１１１　１１１１　１１１１　１１１１›", "‹41\u{200b}11111\u{2060}111111\u{ad}111›",
            "https://example.com/?n=‹4111%201111%201111%201111›", "‹%34%31%311111111111111›", "‹%EF%BC%94111111111111111›",
            "?n=‹4111+1111+1111+1111›", "‹4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1›", "‹4111 1111 1111 1111› 12/29", "‹4111 – 1111 – 1111 – 1111›",
            "VISA ‹4111 1111\n1111 1111›", "card‹4111111111111111›", "since 2027 ‹4111 1111 1111 1111›", "Order ‹4111111111111111›",
            "‹4111 1111 1111 1111› ‹5555 5555 5555 4444›",
        ],
        passed: &[
            "4111 1111 1111 1112", "1234 5678 9012 3452", "the card ending in 1111", "Order 112-4111111-1111111",
            "+1 (415) 555-0134", "+86 138 0013 8000", "1Z999AA10123456784", "9400 4111 1111 1111 1111 00", "SF1411111111111",
            "DE89 3704 0044 0532 0130 00", "DE12 4111 1111 1111 1111 00", "GB29 NWBK 4111 1111 1111 1111", "DE89370400440532013000",
            "INV-2027-004111", "0.4111111111111111", "41.11111111111111", "9f3a4111111111111111c07d", "订单号 4111111111111111003",
        ],
    },
    Row {
        secret: Secret::SecurityCode,
        found: &["CVV ‹737›", "cvc2: ‹737›", "The security code on the back is ‹7373›.", "安全码：‹７３７›", "CVV码是‹737›"],
        passed: &["Never tell anyone your CVV.", "The security code has 3 digits", "安全码在卡的背面"],
    },
    Row {
        secret: Secret::Password,
        found: &[
            "Password: ‹hunter2›", "my password is ‹Tr0ub4dor&3›", "The password for the portal is ‹marigold›.", "pwd=‹s3cr3t›",
            "password:\n  ‹k9Lm22x›", "{\"password\": \"‹sesame›\"}", "DB_PASSWORD=‹k9Lm22x›", "use password ‹k9Lm22x› there",
            "Passphrase: ‹correct horse battery staple›", "I changed the password to ‹k9Lm22x›", "密码是‹abc12345›，别告诉别人", "登录密码：‹８８６６２２›",
            "The password for the shop has been reset to ‹k9Lm22x›", "邮箱密码‹Qq123456›", "my PIN is ‹4821›", "postgres://app:‹k9Lm22x›@db.example/x", "https://example.com/login?pwd=‹k9Lm22x›",
            "Meeting ID: 812 3456 7890\nAlso, my bank password is ‹k9Lm22x›", "After the meeting:\nUsername: mei\nPassword: ‹k9Lm22x›",
        ],
        passed: &[
            "Please reset your password.", "Your password has expired", "The password is incorrect.", "A password is required.",
            "Reset your password: https://example.com/reset/8f3a", "Password: ********", "Password: <your password>",
            "Your password is case-sensitive.", "The password must be 12 characters long", "Forgot your password? Call 555-0134",
            "Meeting ID: 812 3456 7890\nPasscode: 493021", "Meeting ID: 245 118 903 112\nPassword: aB3xY9", "Meeting password: k9Lm22x",
            "https://us02web.zoom.us/j/81234567890?pwd=bXlQYXNzMTIz.1", "#腾讯会议：123-456-789\n会议密码：8866", "腾讯会议 123 456 789，密码：8866",
            "Dial 555-0134, PIN: 482193", "请尽快修改密码", "密码为8-20位字符", "The passwords are in the vault", "ssh://git@example.com:22/x",
            "Reports (needs a password): Sales", "Initial password: date you joined", "My account's host passcode: 482193",
        ],
    },
    Row {
        secret: Secret::OneTimeCode,
        found: &[
            "Your verification code is ‹493021›.", "‹493021› is your Example verification code", "OTP: ‹493 021›", "Your one-time password is ‹4930›",
            "Use code ‹493021› to sign in", "Your login code:\n\n‹K7Q2ZP›", "Security code: ‹4930218›", "您的验证码为‹493021›，5分钟内有效", "验证码【‹493021›】",
            "‹493021›是您的登录验证码",
        ],
        passed: &[
            "We will send a verification code to your phone", "Use code SPRING25 at checkout", "Log in and enter postal code 100080",
            "error code 500123", "验证码5分钟内有效", "94110 is your zip code",
        ],
    },
    Row {
        secret: Secret::PrivateKey,
        found: &[
            concat!("-----BEGIN OPENSSH ", "PRIVATE KEY-----\n‹bm90IGEga2V5›\n-----END OPENSSH PRIVATE KEY-----"),
            concat!("-----BEGIN PGP ", "PRIVATE KEY BLOCK-----\n‹bm90IGEga2V5›"),
            "PuTTY-User-Key-File-3: ssh-ed25519\n‹bm90IGEga2V5›\nPrivate-MAC: ‹00ff›",
        ],
        passed: &["-----BEGIN PUBLIC KEY-----\nbm90IGEga2V5", "-----BEGIN CERTIFICATE-----", "Begin with a private key"],
    },
    Row {
        secret: Secret::ApiToken,
        found: &[
            "sk-‹ant-api03-a1B2c3D4e5F6g7H8i9J0k1L2m3N4›", "ghp_‹a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8›", "AKIA‹IOSFODNN7EXAMPLE›",
            "xoxb-‹1234-5678-a1B2c3D4e5F6g7H8›", "sk_live_‹a1B2c3D4e5F6g7H8i9J0›", "?key=AIza‹a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R›",
            "Authorization: Bearer ‹a1B2c3D4e5F6g7H8i9J0›", "API key: ‹0123456789abcdef0123›", "eyJhbGci‹OiJIUzI1NiJ9.eyJzdWIiOiJtZWkifQ.a1B2c3D4e5F6g7H8›",
        ],
        passed: &[
            "task-a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6", "https://example.com/sk-hynix-posts-record-profit-for-the-year-2027", "ASIAPACIFICDIVISIONS",
            "Where is the API key?", "API key: YOUR_API_KEY_GOES_HERE", "commit 9f3a5c7e1b2d4f6a8c0e9f3a5c7e1b2d4f6a8c0e",
        ],
    },
    Row {
        secret: Secret::NationalId,
        found: &["‹123-45-6789›", "SSN ‹123456789›", "Social Security number: ‹123 45 6789›", "身份证‹11010519491231002X›", "‹110105 19491231 002x›", "‹110105194912310011›"],
        passed: &["000-12-3456", "666-12-3456", "123-00-4567", "123456789", "415-555-0134", "Invoice 123-45-6789", "A-123-45-6789", "110105194912310012", "Meeting ID: 123 456 789"],
    },
];

const SETTINGS: [(&str, &str); 3] =
    [("", ""), ("Hi Mei,\n\nAs discussed on 3 May: ", "\n\nThanks, and see you at 10."), ("你好，\n", "\n谢谢！")];

fn unmarked(sample: &str) -> String {
    sample.replace(['‹', '›'], "")
}

#[test]
fn secrets_are_found_and_masked_and_lookalikes_pass() {
    let mut wrong = Vec::new();
    for (row, (before, after)) in TABLE.iter().flat_map(|row| SETTINGS.map(|setting| (row, setting))) {
        for sample in row.found {
            let text = format!("{before}{}{after}", unmarked(sample));
            let masked = mask(&text);
            let mut words = sample.split(['‹', '›']).skip(1).step_by(2).flat_map(str::split_whitespace);
            let leaks = words.any(|word| masked.contains(word) && !format!("{before}{after}").contains(word));
            if find(&text) != Some(row.secret) || leaks || !masked.starts_with(before) {
                wrong.push(format!("{:?} in {masked:?}", find(&text)));
            }
        }
        for sample in row.passed {
            let text = format!("{before}{sample}{after}");
            if find(&text).is_some() || mask(&text) != text {
                wrong.push(format!("false alarm in {text:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn masking_keeps_the_rest() {
    assert_eq!(mask("请用 ４１１１%201111 1111 1111 付款, CVV 737."), "请用 •••• 付款, CVV ••••.");
}

fn jumble() -> impl Strategy<Value = String> {
    let samples: Vec<String> =
        TABLE.iter().flat_map(|row| row.found.iter().chain(row.passed)).map(|s| unmarked(s)).collect();
    let part = (prop::sample::select(samples.clone()), 0..30_usize, 0..30_usize)
        .prop_map(|(sample, skip, take)| sample.chars().skip(skip).take(take).collect());
    let glue = "[ \n:=%.\\-0-9a-fＡ１\u{200b}密是•]{0,4}";
    let piece = prop_oneof![prop::sample::select(samples), part, glue, any::<String>()];
    prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_masked_text_has_nothing_left_to_find(text in jumble()) {
        let masked = mask(&text);
        prop_assert_eq!(find(&masked), None);
        prop_assert_eq!(masked == text, find(&text).is_none());
    }

    #[test]
    fn a_card_number_is_found_whatever_separates_its_blocks(
        gaps in prop::collection::vec("[ .\\-\u{a0}\u{2013}\u{200b}]{1,2}|%20|%2[dD]", 3),
        around in "[^0-9%０-９\u{1d7ce}-\u{1d7ff}]{0,12}",
    ) {
        let gaps: Vec<String> = gaps.iter().map(|gap| format!("{gap} 1111")).collect();
        let text = format!("{around}: 4111{} {around}", gaps.concat());
        prop_assert!(!mask(&text).contains("1111"), "{}", mask(&text));
    }
}
