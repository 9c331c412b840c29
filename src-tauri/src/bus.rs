//! What this Linux desktop offers. Tauri's tray and notifications fail silently where it offers nothing.

use std::time::Duration;

use zbus::blocking::{Connection, connection, fdo::DBusProxy};

fn session() -> zbus::Result<Connection> {
    connection::Builder::session()?.method_timeout(Duration::from_secs(5)).build()
}

pub fn has_tray() -> bool {
    let ask = || -> zbus::Result<bool> {
        Ok(DBusProxy::new(&session()?)?.name_has_owner("org.kde.StatusNotifierWatcher".try_into()?)?)
    };
    ask().unwrap_or(false)
}

/// Whether the notification server reads markup in a body. Fails if there is no such server.
pub fn notifications_read_markup() -> zbus::Result<bool> {
    const NAME: Option<&str> = Some("org.freedesktop.Notifications");
    let reply = session()?.call_method(NAME, "/org/freedesktop/Notifications", NAME, "GetCapabilities", &())?;
    Ok(reply.body().deserialize::<Vec<&str>>()?.contains(&"body-markup"))
}
