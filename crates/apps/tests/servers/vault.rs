use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use steward_apps::vault::{Kept, Vault};
use steward_domain::problem::Cause;
use tempfile::TempDir;

use crate::in_own_process;

async fn round_trip(vault: &Vault, kept: Kept) {
    assert_eq!(vault.get("mail/1").await.unwrap(), None);
    for secret in ["first", " 第二 \n"] {
        assert_eq!(vault.set("mail/1", secret).await.unwrap(), kept);
        assert_eq!(vault.get("mail/1").await.unwrap().as_deref(), Some(secret));
    }
    vault.set("mail/2", "other").await.unwrap();
    vault.forget("mail/1").await.unwrap();
    vault.forget("mail/1").await.unwrap();
    assert_eq!(vault.get("mail/1").await.unwrap(), None);
    assert_eq!(vault.get("mail/2").await.unwrap().as_deref(), Some("other"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn without_a_keyring_secrets_go_to_owner_only_files() {
    let home = TempDir::new().unwrap();
    if in_own_process(&[], |command| command.env_clear().env("XDG_RUNTIME_DIR", home.path())) {
        round_trip(&Vault::new(home.path()), Kept::File).await;
        let files = fs::read_dir(home.path().join("secrets")).unwrap().flatten();
        assert_eq!(
            files.map(|file| file.metadata().unwrap().permissions().mode() & 0o777).collect::<Vec<_>>(),
            [0o600]
        );
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_session_bus_with_no_secret_service_counts_as_no_keyring() {
    let home = TempDir::new().unwrap();
    let configuration = home.path().join("bus.conf");
    let policy = r#"<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/></policy>"#;
    fs::write(&configuration, format!("<busconfig><listen>unix:tmpdir=/tmp</listen>{policy}</busconfig>")).unwrap();
    let wrapper = ["dbus-run-session", "--config-file", configuration.to_str().unwrap(), "--"];
    if in_own_process(&wrapper, |command| command.env_clear()) {
        round_trip(&Vault::new(home.path()), Kept::File).await;
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_keyring_is_used_and_a_locked_one_is_an_error() {
    const WITH_KEYRING: &str = "printf pw | gnome-keyring-daemon --foreground --unlock --components=secrets & \
        for _ in $(seq 200); do dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetNameOwner \
        string:org.freedesktop.secrets && break; sleep 0.1; done; \"$@\"; kill $!";
    const LOCK: &str = "--print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets \
        org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login";
    let home = TempDir::new().unwrap();
    let private = [("HOME", home.path()), ("XDG_RUNTIME_DIR", home.path())];
    let wrapper = ["dbus-run-session", "--", "sh", "-c", WITH_KEYRING, "sh"];
    if in_own_process(&wrapper, |command| command.env_clear().envs(private).env("STEWARD_TIMEOUT_SECONDS", "5")) {
        let vault = Vault::new(home.path());
        round_trip(&vault, Kept::Keyring).await;
        assert!(Command::new("dbus-send").args(LOCK.split(' ')).output().unwrap().status.success());
        assert_eq!(vault.get("mail/2").await.unwrap_err().cause, Cause::Keyring);
        assert_eq!(vault.set("mail/3", "new").await.unwrap_err().cause, Cause::Keyring);
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }
}

#[tokio::test]
async fn the_keyring_can_be_turned_off() {
    let home = TempDir::new().unwrap();
    // This address is not a socket, so any use of the keyring would be an error.
    let settings = [
        ("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", home.path().display())),
        ("STEWARD_KEYRING", "off".into()),
    ];
    if in_own_process(&[], |command| command.envs(settings)) {
        round_trip(&Vault::new(home.path()), Kept::File).await;
    }
}
