//! Server settings of common providers, found from the address alone.

use steward_domain::account::{Provider, Security, Server};

struct Known {
    key: &'static str,
    name: &'static str,
    /// Separated by spaces.
    domains: &'static str,
    /// The servers are `imap.` and `smtp.` under this name.
    servers: &'static str,
    submission: (u16, Security),
    caldav: Option<&'static str>,
    password_page: &'static str,
}

const TLS: (u16, Security) = (465, Security::Tls);

const KNOWN: &[Known] = &[
    Known {
        key: "gmail",
        name: "Gmail",
        domains: "gmail.com googlemail.com",
        servers: "gmail.com",
        submission: TLS,
        caldav: None,
        password_page: "https://myaccount.google.com/apppasswords",
    },
    Known {
        key: "icloud",
        name: "iCloud",
        domains: "icloud.com me.com mac.com",
        servers: "mail.me.com",
        submission: (587, Security::Starttls),
        caldav: Some("https://caldav.icloud.com/"),
        password_page: "https://account.apple.com/",
    },
    Known {
        key: "fastmail",
        name: "Fastmail",
        domains: "fastmail.com fastmail.fm fastmail.net fastmail.org fastmail.us fastmail.ca fastmail.de \
                  fastmail.co.uk fastmail.com.au sent.com",
        servers: "fastmail.com",
        submission: TLS,
        caldav: Some("https://caldav.fastmail.com/"),
        password_page: "https://app.fastmail.com/settings/security",
    },
    Known {
        key: "yahoo",
        name: "Yahoo Mail",
        domains: "yahoo.com ymail.com rocketmail.com myyahoo.com yahoo.ca yahoo.de yahoo.es yahoo.fr yahoo.it \
                  yahoo.co.in yahoo.co.nz yahoo.co.uk yahoo.com.ar yahoo.com.au yahoo.com.br yahoo.com.hk \
                  yahoo.com.mx yahoo.com.sg yahoo.com.tw",
        servers: "mail.yahoo.com",
        submission: TLS,
        caldav: Some("https://caldav.calendar.yahoo.com/"),
        password_page: "https://login.yahoo.com/account/security",
    },
    Known {
        key: "qq",
        name: "QQ Mail",
        domains: "qq.com vip.qq.com foxmail.com",
        servers: "qq.com",
        submission: TLS,
        caldav: None,
        password_page: "https://mail.qq.com/",
    },
    netease("163 Mail", "163.com", "https://mail.163.com/"),
    netease("163 VIP Mail", "vip.163.com", "https://vip.163.com/"),
    netease("126 Mail", "126.com", "https://mail.126.com/"),
    netease("126 VIP Mail", "vip.126.com", "https://vip.126.com/"),
    netease("Yeah Mail", "yeah.net", "https://mail.yeah.net/"),
];

const fn netease(name: &'static str, domain: &'static str, password_page: &'static str) -> Known {
    Known { key: "netease", name, domains: domain, servers: domain, submission: TLS, caldav: None, password_page }
}

pub fn find(address: &str) -> Option<Provider> {
    let (_, domain) = address.trim().rsplit_once('@')?;
    let known = KNOWN.iter().find(|known| known.domains.split(' ').any(|name| name.eq_ignore_ascii_case(domain)))?;
    let (port, security) = known.submission;
    Some(Provider {
        key: known.key.into(),
        name: known.name.into(),
        imap: Server { host: format!("imap.{}", known.servers), port: 993, security: Security::Tls },
        smtp: Server { host: format!("smtp.{}", known.servers), port, security },
        caldav: known.caldav.map(String::from),
        password_page: known.password_page.into(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_servers_by_whole_domain() {
        for (address, host) in [
            (" Mei@GoogleMail.com ", Some("imap.gmail.com")),
            ("mei@me.com", Some("imap.mail.me.com")),
            ("mei@fastmail.co.uk", Some("imap.fastmail.com")),
            ("mei@ymail.com", Some("imap.mail.yahoo.com")),
            ("mei@foxmail.com", Some("imap.qq.com")),
            ("mei@126.com", Some("imap.126.com")),
            ("mei@yahoo.co.jp", None),
            ("mei@gmail.com.example", None),
            ("gmail.com", None),
            ("mei@", None),
        ] {
            assert_eq!(super::find(address).map(|provider| provider.imap.host).as_deref(), host, "{address}");
        }
    }
}
