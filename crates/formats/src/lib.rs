//! Bytes to items: mail, calendars and contacts.
