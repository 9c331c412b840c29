## Everywhere

today = Today
rest = The rest
search = Search
settings = Settings
navigation = Main
back = Back
close = Close
retry = Try again
save = Save
saved = Saved
working = Working…
remove = Remove { $name }
untitled = (No subject)
undone = Undone
nothing-to-undo = Nothing to undo
first-only = These are the first { $count }. Search finds the others.
day-and-time = { $day }, { $time }
just-now = just now
minutes-ago = { $minutes } min ago
all-day = All day

## Reaching the home

offline = Steward isn’t answering, so this may be out of date. Reconnecting…
no-home = Steward isn’t answering
no-home-about = Check that it is still running. This page keeps trying by itself.
logged-out = Open your login link
logged-out-about = Steward prints a link in the terminal when you start it with this command. Open that link in this browser.
logged-out-why = The link keeps other people, and other web pages, away from your mail.

## First run

welcome = The five things that need you today.
welcome-about = Steward reads your mail and calendar, picks out what matters, and shows you why, in the sender’s own words.
welcome-reads = It only reads. Nothing is sent, moved or marked.
welcome-local = Your data stays on this computer.
welcome-free = No account, key or AI model needed.
connect-my-mail = Connect my mail
preview = A sample brief
sample = Sample business
sample-try = Try a sample business
sample-leave = Leave the sample
sample-about = A made-up week, kept apart from your data.
sample-no-data = The sample business takes no real data. Leave it to connect your own mail and calendar.
demo-about = A made-up week at a small firm.
demo-no-data = This is a demo, which takes no real data. Start Steward without --demo to connect your own mail.

## Today

greeting-morning = Good morning
greeting-afternoon = Good afternoon
greeting-evening = Good evening
greeting-named = { $hello }, { $name }
brief = Brief
needs-you =
    { $count ->
        [one] One thing needs you
       *[other] { $count } things need you
    }
all-clear = Nothing needs you right now
all-clear-about = Steward has looked through everything, and it can all wait. The day is yours.
still-reading = Still reading
still-reading-about = The newest mail comes first. Anything that needs you appears here as it is found.
incomplete = This brief is incomplete
incomplete-about = Steward could not read everything, so something may be waiting for you.
count-more = { $count } more
count-quiet = { $count } not urgent
count-aside = { $count } done or snoozed
agenda = Agenda
agenda-empty = Nothing on your calendar today.
agenda-unknown = No events found so far.
connect-calendar = Connect a calendar

## Items

score = Score
reasons = Reasons
due = Due { $when }
was-due = Was due { $when }
snoozed-until = Until { $when }
bring-back = Bring back
choose-first = Choose an item first, with j or k.
toast-done = Done: { $title }
toast-snoozed = Snoozed until { $when }: { $title }
toast-back = Brought back: { $title }
snooze-title = Snooze until
snooze-later = Later today
snooze-tomorrow = Tomorrow morning
snooze-week = Next week
rest-more = More
rest-quiet = Nothing urgent
rest-aside = Done and snoozed
rest-about-more = These scored above zero, but did not fit in today’s five.
rest-about-quiet = These scored zero or less: routine mail, promotions and what you have answered.
rest-about-aside = A new message in its thread brings an item back by itself.
rest-empty = Nothing here
rest-empty-about = Search finds everything that Steward has read.

## An open item

detail = Open item
nothing-open = Nothing is open
nothing-open-about = Choose an item to read it here.
why = Why it scores { $score }
adjust-points = Adjust points
you = You
to = To { $names }
cc = Cc { $names }
show-quoted = Show quoted text and signature
hide-quoted = Hide quoted text and signature
attachments = Attachments
links =
    { $count ->
        [one] One link
       *[other] { $count } links
    }
forged = This sender may be forged
forged-about = The address failed your mail provider’s check. Don’t pay, reply or follow a link until you have confirmed it another way.
cancelled = Cancelled
unanswered = Not answered
recurring = Repeats
organizer = Organized by { $name }
clashes-with = Clashes with
guests = Guests
answer-pending = No answer
answer-accepted = Going
answer-tentative = Maybe
answer-declined = Declined
phone = Phone

## Search

search-prompt = A name, a subject, a few words…
search-for = Search for “{ $words }”
search-count =
    { $count ->
        [one] One result
       *[other] { $count } results
    }
search-start = Search everything
search-start-about = Mail, events and contacts, in English or Chinese.
search-none = Nothing matches “{ $words }”
search-none-about = Every word has to match. Try fewer.
results = Results

## Commands

palette = Commands
palette-prompt = Type a command or a search
command-next = Next item
command-previous = Previous item
command-open = Open the item
command-close = Close the item
command-done = Done
command-snooze = Snooze
command-undo = Undo
command-today = Go to Today
command-search = Search
command-refresh = Read sources now
command-settings = Go to Settings
command-connect = Connect an app
command-appearance = Switch light and dark
command-keys = Keyboard shortcuts

## Sources

sources = Sources
reading = Reading…
reading-source = Reading { $source }
progress = { $done } of { $total }
refreshed = Up to date
last-read = Read { $when }
never-read = Not read yet
failed = Failed
skipped =
    { $count ->
        [one] One item
       *[other] { $count } items
    } could not be understood.
source-failed = Could not read { $source }
source-behind = { $source } has not been read lately
missing-since = It was last read { $when }; anything newer is missing here.
missing-all = It has not been read in full yet, so the brief may be missing something.
new-password = New password
new-address = New address
new-password-about = Steward tries it first, and keeps it only if it works.
disconnect = Disconnect
disconnect-title = Disconnect { $source }?
disconnect-about = Steward stops reading it and forgets the password. Nothing changes in the app itself.
disconnect-and-erase = Disconnect and erase
disconnected = Disconnected { $source }.
erase = Also erase Steward’s copy of what it read
no-apps = No apps are connected
no-apps-about = Connect your mail and calendar, and the brief keeps itself up to date.

## Connecting

kind-mail = Mail
kind-caldav = Calendar
kind-feed = Calendar feed
kind-files = Files
connect = Connect
connected = Connected { $source }.
kept-keyring = The password is in your system’s keyring.
kept-file = The password is in a file that only you can read.
kept-environment = The password comes from the environment.
read-only = Steward only reads
read-only-about = It never sends, moves, deletes or marks anything. That is Steward’s promise, not a limit of the password, which could do more. Use an app password where you can: you can revoke it at any time.
mail-address = Mail address
mail-about = Gmail, iCloud, Fastmail, Yahoo, QQ, 163, or any other IMAP server.
password = Password
app-password = App password
username = User name
username-about = Only if it differs from your address.
imap-server = IMAP server
port = Port
security = Encryption
advanced = Advanced
authority = Private certificate authority
authority-about = If your organization signs its own certificates, paste the authority’s certificate (PEM).
with-calendar = Also read my { $provider } calendar
skip-calendar = Go on without the calendar
steps-title = { $provider } needs an app password
steps-open = Open { $provider }
steps-gmail =
    Turn on 2-Step Verification in your Google Account, if it is off.
    Open App passwords, and create one named Steward.
    Paste its 16 letters below.
steps-icloud =
    Sign in to your Apple Account, and open Sign-In and Security.
    Choose App-Specific Passwords, and generate one named Steward.
    Paste it below.
steps-fastmail =
    Open Settings, then Privacy & Security, then Manage app passwords.
    Make a new one named Steward, with access to mail and calendars.
    Paste it below.
steps-yahoo =
    Open Account Security in your Yahoo account.
    Choose Generate app password, and name it Steward.
    Paste it below.
steps-qq =
    In QQ Mail on the web, open Settings, then Account and Security.
    Turn on the IMAP/SMTP service, and confirm that it is you.
    Paste the authorization code below, not your QQ password.
steps-netease =
    In NetEase Mail on the web, open Settings, then POP3/SMTP/IMAP.
    Turn on the IMAP/SMTP service, and confirm that it is you.
    Paste the authorization code below, not your login password.
caldav-server = CalDAV server
caldav-about = The server’s address, or one calendar’s. For Google or Outlook, use a calendar feed.
feed-address = Feed address
feed-about = In Google Calendar’s settings it is the “Secret address in iCal format”; in Outlook, publish the calendar and copy the ICS link. Steward keeps it as it would a password.
import = Import
import-about = Mail from Google Takeout or Thunderbird (mbox), eml files, Maildir folders and calendars (ics). Your files are left as they are.
import-drop = Drop files or folders here
import-files = Choose files
import-folder = Choose a folder
import-path = Path of a file or folder
import-path-about = The full path, on the computer where Steward runs.
import-me-about = So that Steward can tell the mail you wrote from the mail you got.
imported = Imported. Messages: { $messages }, events: { $events }, contacts: { $contacts }.
import-known =
    { $count ->
        [one] One was
       *[other] { $count } were
    } here already.
see-brief = See my brief

## Settings

settings-general = General
settings-ranking = Ranking
settings-apps = Connected apps
people = You and your people
name = Your name
name-about = What people call you in their mail.
addresses = Your addresses
addresses-about = Separate them with commas.
bosses = Boss addresses
bosses-about = Only the address counts, never the name.
display = Display
language = Language
zone = Time zone
zone-about = Times are shown in { $zone }.
appearance = Appearance
appearance-about = On this device only.
system = Follow the system
light = Light
dark = Dark
folder = Your data is in { $folder }
ranking-about = An item’s score is the sum of its points. The five highest above zero make your brief. Changes apply at once.
thresholds = Thresholds
money-threshold = Smallest amount
money-threshold-about = Only amounts above this earn points.
deadline-hours = Deadline window, in hours
deadline-hours-about = How near a deadline has to be to earn points.
open-days = Keep asks for, in days
open-days-about = How long an unanswered ask can stay in the brief.
points-up = Points that raise an item
points-down = Points that lower an item
points-reset = Reset to { $points }
points-reset-all = Reset all points
points-were-reset = All points are back to their defaults.

## Signals

signal-deadline = Deadline
about-deadline = A deadline that falls on you is near.
signal-money = Money
about-money = Money is owed by you or to you.
signal-mentions_me = Names you
about-mentions_me = The writer calls you by name.
signal-boss = Your boss
about-boss = It comes from one of your boss’s addresses.
signal-bill_due = Bill due
about-bill_due = A bill is due within three days, or just overdue.
signal-overdue = Overdue
about-overdue = A deadline passed in the last few days.
signal-asks = Asks you
about-asks = It asks you for something.
signal-urgent = Urgent
about-urgent = It presses for speed.
signal-few_recipients = Few recipients
about-few_recipients = It is addressed to you, and goes to ten people at most.
signal-known_sender = Known sender
about-known_sender = You have written to this sender.
signal-often_answered = You often reply
about-often_answered = You answer much of this sender’s mail.
signal-my_thread = Reply to you
about-my_thread = It answers something that you wrote.
signal-reminder = Wrote again
about-reminder = The sender wrote again before you answered.
signal-invitation = Invitation
about-invitation = An invitation waits for your answer.
signal-clash = Clash
about-clash = Two events overlap.
signal-not_addressed = Not to you
about-not_addressed = You are neither among the recipients nor named.
signal-nothing_asked = Nothing asked
about-nothing_asked = It has no ask, deadline or debt, and is no personal note. It earns nothing else.
signal-closing = Thanks or FYI
about-closing = It only thanks or informs. It earns nothing else.
signal-watched = Your watch
about-watched = It matches one of your watches.
signal-promised = You promised
about-promised = You promised this for about now, and have not written since.
signal-due_soon = Yours to meet
about-due_soon = The deadline or invitation is near, and meant for you.
signal-meeting_soon = Meeting soon
about-meeting_soon = This is still open with someone you are about to meet.
signal-direct = Direct
about-direct = You are the only or the first recipient.
signal-question = Wants an answer
about-question = The ask calls for a reply.
signal-personal = Personal note
about-personal = The writer speaks for themselves.
signal-no_answer = No answer yet
about-no_answer = Your question has not been answered.
signal-links = Has links
about-links = The text points to a web page, as notices do.
signal-copied = Only copied
about-copied = You are only copied, and not named. It earns nothing else.
signal-borrowed_name = Borrowed name
about-borrowed_name = A stranger asks for money or a secret in the name of someone you know.
signal-automated = Automated
about-automated = A program wrote it.
signal-aging = Getting old
about-aging = Counted once for every three days it has waited.
signal-bulk = Bulk mail
about-bulk = A newsletter or promotion. It earns nothing else.
signal-answered = Answered
about-answered = You have answered, or the bill is settled. It earns nothing else.
signal-forged = Forged sender
about-forged = The address failed your provider’s check. It earns nothing else.

## Why something failed

cause-login = The password was not accepted.
cause-certificate = The server’s certificate can’t be trusted.
cause-unreachable = The server can’t be reached.
cause-timeout = The server took too long to answer.
cause-dropped = The connection broke part of the way through.
cause-server = The server answered with an error.
cause-keyring = The system’s keyring can’t be used.
cause-disk_full = The disk is full.
cause-storage = Steward can’t read or write its data.
cause-unreadable = A file can’t be read.
cause-too_large = That is too large.
cause-not_found = That can’t be found.
cause-invalid = Something in that isn’t right.
cause-forbidden = That isn’t allowed.
