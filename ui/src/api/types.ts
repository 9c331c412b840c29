// Generated from crates/api. Do not edit.

export type Api = {
  GetHome: { payload: GetHome; reply: HomeView };
  Changes: { payload: Changes; reply: number };
  SaveSettings: { payload: SaveSettings; reply: HomeView };
  GetBrief: { payload: GetBrief; reply: Brief };
  GetToday: { payload: GetToday; reply: Today };
  GetRest: { payload: GetRest; reply: Rest };
  Open: { payload: Open; reply: Detail };
  Search: { payload: Search; reply: Array<Hit> };
  SetAside: { payload: SetAside; reply: null };
  FindProvider: { payload: FindProvider; reply: Provider | null };
  Connect: { payload: Connect; reply: Connected };
  SetPassword: { payload: SetPassword; reply: null };
  Disconnect: { payload: Disconnect; reply: null };
  Refresh: { payload: Refresh; reply: Array<SourceView> };
  CatchUp: { payload: CatchUp; reply: null };
  Import: { payload: Import; reply: Imported };
};

export type Account = { "kind": "mail" } & MailAccount | { "kind": "caldav" } & CaldavAccount | { "kind": "feed" } & FeedAccount;

export type AgendaEntry = { key: Key, event: Occurrence, clashes: boolean, 
/**
 * The owner is invited and has not answered.
 */
unanswered: boolean, };

export type Answer = "pending" | "accepted" | "tentative" | "declined";

/**
 * How the owner took an item off the brief. A new message in its thread brings it back.
 */
export type Aside = { "how": "done" } | { "how": "snoozed", until: Moment, };

export type AsideItem = { item: Item, aside: Aside, };

export type Brief = { at: Moment, 
/**
 * At most five, best first.
 */
items: Array<Item>, 
/**
 * How many scored above 0 but did not fit.
 */
more: number, nothing_urgent: number, stale: Array<Stale>, };

export type CaldavAccount = { 
/**
 * The server, a principal or one calendar.
 */
url: string, username: string, authority: string | null, };

/**
 * Unless a home is watching, reads enough of each app for a current brief.
 */
export type CatchUp = Record<symbol, never>;

export type Cause = "login" | "certificate" | "unreachable" | "timeout" | "dropped" | "server" | "keyring" | "disk_full" | "storage" | "unreadable" | "too_large" | "not_found" | "invalid" | "forbidden";

/**
 * Waits, for half a minute at most, until the home's revision differs from `after`, and returns the revision. Any
 * change to what a screen shows makes a new revision.
 */
export type Changes = { after: number | null, };

/**
 * Tries the login, and keeps the account only if it works. The first read then runs in the background.
 */
export type Connect = { 
/**
 * A feed's `host` may be left empty.
 */
account: Account, 
/**
 * For a feed, its address.
 */
password: string, 
/**
 * Keep no password: the home reads it from this environment variable each time.
 */
variable?: string, };

export type Connected = { source: SourceView, password_kept: PasswordKept, };

export type Contact = { name: string, emails: Array<string>, phones: Array<string>, };

export type Detail = { "kind": "mail", subject: string, messages: Array<MessageView>, } | { "kind": "event", entry: AgendaEntry, clashes_with: Array<AgendaEntry>, } | { "kind": "contact", contact: Contact, };

export type Disconnect = { source: number, 
/**
 * Also erase Steward's copy of what it read there. The app itself is never touched.
 */
erase: boolean, };

/**
 * A request as it travels.
 */
export type Envelope = { request: { cmd: string, payload: unknown }, 
/**
 * Address the sample business, which is kept apart from the owner's data.
 */
sample: boolean, 
/**
 * The language in which the caller shows the reply.
 */
language: Language | null, };

/**
 * A published calendar. Its address is often the only secret that guards it, so it is kept as the password.
 */
export type FeedAccount = { host: string, authority: string | null, };

/**
 * The server settings for an address at a common provider.
 */
export type FindProvider = { address: string, };

/**
 * A brief under other assumptions than the stored ones. Nothing given here is kept.
 */
export type GetBrief = { 
/**
 * Added to the owner's addresses.
 */
me: Array<string>, name: string | null, 
/**
 * Added to the boss's addresses.
 */
bosses: Array<string>, since: Moment | null, at: Moment | null, zone: string | null, 
/**
 * Laid over the owner's points.
 */
points: Points, };

export type GetHome = Record<symbol, never>;

/**
 * What the brief left out.
 */
export type GetRest = Record<symbol, never>;

export type GetToday = Record<symbol, never>;

export type Guest = { person: Person, answer: Answer, };

export type Hit = { kind: Kind, id: string, title: string, key: Key, who: Person | null, when: When | null, 
/**
 * The text around the first match.
 */
excerpt: string, };

export type HomeView = { 
/**
 * This is the sample business, which takes no real data.
 */
sample: boolean, 
/**
 * Nothing is connected or imported yet.
 */
empty: boolean, settings: Settings, 
/**
 * The IANA name of the zone in force.
 */
zone: string, 
/**
 * Every signal, in the order in which to list them.
 */
signals: Array<SignalView>, sources: Array<SourceView>, folder: string, version: string, };

/**
 * Stores and indexes files and folders on the home's machine.
 */
export type Import = { paths: Array<string>, 
/**
 * Addresses to add to the owner's own.
 */
me: Array<string>, };

export type Imported = { messages: number, events: number, contacts: number, 
/**
 * How many were stored already.
 */
known: number, 
/**
 * How many messages or events could not be understood.
 */
skipped: number, 
/**
 * Every file that could not be read, and the first of the skipped.
 */
problems: Array<Problem>, };

export type Item = { kind: Kind, 
/**
 * The Message-ID, or the event's UID.
 */
id: string, title: string, score: number, reasons: Array<Reason>, key: Key, 
/**
 * The sender or organizer.
 */
who: Person | null, 
/**
 * When the message came, or when the event starts.
 */
when: When, 
/**
 * The deadline that earned points.
 */
due: When | null, 
/**
 * The sentence that matters most, word for word.
 */
preview: string, };

/**
 * Names one stored thing within a home: `mail:12`, `contact:3`, or `event:1767603600:UID` for the occurrence that
 * starts at that second.
 */
export type Key = string;

export type Kind = "mail" | "event" | "contact";

export type Language = "en" | "zh";

export type Link = { label: string, 
/**
 * Always `http` or `https`.
 */
url: string, };

export type MailAccount = { address: string, username: string, imap: Server, smtp: Server | null, 
/**
 * PEM certificates to trust besides the system's, for a server with a private authority.
 */
authority: string | null, };

/**
 * A message as plain text. Its HTML never reaches a screen.
 */
export type MessageView = { key: Key, id: string, subject: string, from: Person, to: Array<Person>, cc: Array<Person>, at: Moment, 
/**
 * The owner wrote it.
 */
mine: boolean, 
/**
 * The sender's address failed the provider's check.
 */
forged: boolean, own_text: string, 
/**
 * With quoted history and signature.
 */
text: string, links: Array<Link>, attachments: Array<string>, };

/**
 * An instant and the offset of whoever named it. Written as RFC 3339.
 */
export type Moment = string;

export type Occurrence = { uid: string, title: string, start: When, 
/**
 * Exclusive.
 */
end: When, all_day: boolean, cancelled: boolean, 
/**
 * False when the event is marked as leaving its time free.
 */
busy: boolean, recurring: boolean, location: string, description: string, organizer: Person | null, guests: Array<Guest>, };

export type Open = { key: Key, };

export type PasswordKept = "keyring" | "file" | "environment";

export type Person = { 
/**
 * The display name, or empty. Anyone can claim any name.
 */
name: string, 
/**
 * In lower case.
 */
address: string, };

/**
 * The owner's changes to the default points.
 */
export type Points = { [key in Signal]?: number };

/**
 * `cause` picks a translated sentence; `detail` gives the particulars, such as the host or the file.
 */
export type Problem = { cause: Cause, 
/**
 * A whole English sentence that stands alone and never holds a secret.
 */
detail: string, };

/**
 * In messages. `total` is 0 until it is known.
 */
export type Progress = { done: number, total: number, };

/**
 * What is known of a mail provider.
 */
export type Provider = { 
/**
 * `gmail`, `icloud`, `fastmail`, `yahoo`, `qq` or `netease`: names the steps for an app password.
 */
key: string, name: string, imap: Server, smtp: Server, 
/**
 * Where its calendars are, if the same password opens them.
 */
caldav: string | null, 
/**
 * The page on which the owner makes an app password.
 */
password_page: string, };

export type Reason = { signal: Signal, points: number, 
/**
 * Word for word from the source; empty when the signal rests on headers or history. A clash quotes the title of
 * the other event.
 */
quote: string, };

/**
 * Reads every connected app now, and returns when all have finished or failed.
 */
export type Refresh = Record<symbol, never>;

/**
 * Each list holds its first 200.
 */
export type Rest = { more: Array<Item>, nothing_urgent: Array<Item>, set_aside: Array<AsideItem>, };

export type SaveSettings = { settings: Settings, };

/**
 * Every word has to match. The last one may be unfinished.
 */
export type Search = { words: string, limit: number, };

/**
 * There is no unencrypted choice.
 */
export type Security = "tls" | "starttls";

export type Server = { host: string, port: number, security: Security, };

/**
 * Marks an item's whole thread done or snoozed; `None` brings it back.
 */
export type SetAside = { key: Key, aside: Aside | null, };

/**
 * Tries a new password for a connected app, and keeps it if it works.
 */
export type SetPassword = { source: number, password: string, };

export type Settings = { 
/**
 * What people call the owner. When empty, the name on their sent mail is used.
 */
name: string, 
/**
 * The owner's own addresses.
 */
addresses: Array<string>, bosses: Array<string>, 
/**
 * `None` follows the system.
 */
language: Language | null, 
/**
 * An IANA name. `None` follows the system.
 */
zone: string | null, 
/**
 * Only amounts above this earn points.
 */
money_threshold: string, 
/**
 * How near a deadline has to be to earn points.
 */
deadline_hours: number, 
/**
 * How long an unanswered ask can stay in the brief.
 */
open_days: number, points: Points, };

export type Signal = "deadline" | "money" | "mentions_me" | "boss" | "bill_due" | "overdue" | "asks" | "urgent" | "few_recipients" | "known_sender" | "often_answered" | "my_thread" | "reminder" | "invitation" | "clash" | "not_addressed" | "nothing_asked" | "closing" | "rarely_answered" | "automated" | "aging" | "bulk" | "answered" | "forged";

export type SignalView = { signal: Signal, default_points: number, };

export type SourceView = { id: number, 
/**
 * The address, or the host.
 */
name: string, account: Account, last_read: Moment | null, 
/**
 * Why the latest attempt failed.
 */
problem: Problem | null, 
/**
 * Set while it is being read.
 */
progress: Progress | null, 
/**
 * How many of its messages or events could not be fetched or understood.
 */
skipped: number, };

/**
 * A source that could not be read.
 */
export type Stale = { source: string, 
/**
 * When it was last read in full, if ever.
 */
since: Moment | null, 
/**
 * `None` when it has not failed, but has not been read lately either.
 */
problem: Problem | null, };

export type Today = { brief: Brief, agenda: Array<AgendaEntry>, 
/**
 * How many items are marked done or snoozed.
 */
set_aside: number, };

/**
 * A time, or a day with no time. Written as RFC 3339 or as `YYYY-MM-DD`.
 */
export type When = Moment | string;
