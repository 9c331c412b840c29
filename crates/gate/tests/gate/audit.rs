//! Tampering with the audit log, in the store and in an export.

use std::fs;

use serde_json::{Value, json};
use steward_domain::problem::Problem;
use steward_gate::audit::{Verified, verify_export};

use crate::{desk::*, requests::*};

const ROWS: i64 = 10;

/// With `ROWS` rows.
async fn busy_desk() -> Desk {
    let desk = Desk::on_disk().await;
    desk.approved(mail(&["李伟@firm.example"], "Yes.")).await;
    desk.pass(MINUTE).await;
    assert_eq!(desk.gate.verify_audit().await.unwrap().rows, ROWS);
    desk
}

#[track_caller]
fn bad_row(verdict: Result<Verified, Problem>) -> i64 {
    let detail = verdict.unwrap_err().detail;
    detail.strip_prefix("The audit log fails at row ").unwrap().split(':').next().unwrap().parse().unwrap()
}

#[tokio::test]
async fn tampering_with_the_store_is_found_and_later_rows_do_not_hide_it() {
    for (sql, row) in [
        ("UPDATE audit SET line = replace(line, 'owner:window', 'owner:web') WHERE id = 8", 8),
        ("DELETE FROM audit WHERE id = 1", 1),
        ("DELETE FROM audit WHERE id = 4", 4),
        ("UPDATE audit SET id = -id WHERE id IN (3, 4); UPDATE audit SET id = 7 + id WHERE id < 0", 3),
        ("INSERT INTO audit SELECT 0, line, salt FROM audit WHERE id = 9", 1),
        ("DELETE FROM audit WHERE id > 8", 9),
        ("DELETE FROM audit; DELETE FROM settings WHERE name = 'audit_checkpoint'", 1),
    ] {
        let mut desk = busy_desk().await;
        desk.sql(sql).await;
        desk.restart();
        for _ in 0..2 {
            assert_eq!(bad_row(desk.gate.verify_audit().await), row, "{sql}");
            assert_eq!(bad_row(verify_export(desk.export().await.as_bytes())), row, "{sql}");
            desk.ask(reply(1, "Yes.")).await;
        }
    }
}

async fn rolled_back_desk() -> Desk {
    let mut desk = busy_desk().await;
    desk.sql("CREATE TABLE old AS SELECT * FROM settings").await;
    desk.ask(reply(1, "Yes.")).await;
    desk.sql("DELETE FROM audit WHERE id > 10; INSERT OR REPLACE INTO settings SELECT * FROM old").await;
    desk.restart();
    desk
}

#[tokio::test]
async fn a_store_that_is_rolled_back_with_its_own_checkpoint_is_found() {
    let desk = rolled_back_desk().await;
    for _ in 0..2 {
        assert_eq!(bad_row(desk.gate.verify_audit().await), ROWS + 1);
        assert_eq!(bad_row(verify_export(desk.export().await.as_bytes())), ROWS + 1);
        desk.ask(reply(2, "Yes.")).await;
    }
}

#[tokio::test]
async fn a_checkpoint_that_is_removed_or_foreign_fails_and_leaves_a_row() {
    let foreign = busy_desk().await.folder.keep();
    for is_replaced in [false, true] {
        let desk = rolled_back_desk().await;
        let file = desk.folder.path().join("audit.checkpoint");
        fs::remove_file(&file).unwrap();
        if is_replaced {
            fs::copy(foreign.join("audit.checkpoint"), file).unwrap();
        }
        assert_eq!(bad_row(desk.gate.verify_audit().await), ROWS + 1);
        assert_eq!(desk.last_row().await.action, "checkpoint_missing");
    }
    fs::remove_dir_all(foreign).unwrap();
}

#[tokio::test]
async fn a_checkpoint_file_that_lags_after_a_crash_is_no_alarm() {
    let mut desk = busy_desk().await;
    let file = desk.folder.path().join("audit.checkpoint");
    let earlier = fs::read(&file).unwrap();
    desk.ask(reply(1, "Yes.")).await;
    fs::write(file, earlier).unwrap();
    desk.restart();
    desk.ask(reply(2, "Yes.")).await;
    assert_eq!(desk.gate.verify_audit().await.unwrap().rows, ROWS + 2);
}

#[tokio::test]
async fn tampering_with_an_export_names_the_first_bad_row() {
    let (export, foreign) = (busy_desk().await.export().await, busy_desk().await.export().await);
    let foreign_checkpoint = foreign.lines().last().unwrap();
    let signers = [&export, &foreign].map(|export| verify_export(export.as_bytes()).unwrap().signer);
    assert_ne!(signers[0], signers[1]);

    let after = |tamper: &dyn Fn(&mut Vec<String>)| {
        let mut lines = export.lines().map(String::from).collect();
        tamper(&mut lines);
        bad_row(verify_export(lines.join("\n").as_bytes()))
    };
    for at in 0..ROWS as usize {
        let row = at as i64 + 1;
        assert_eq!(after(&|lines| lines[at] = lines[at].replace("2027-", "2026-")), row);
        assert_eq!(after(&|lines| lines[at] = lines[at].replacen('{', r#"{"note":"x","#, 1)), row);
        assert_eq!(after(&|lines| lines[at] = lines[at].replacen('{', r#"{"target":"x","#, 1)), row);
        assert_eq!(after(&|lines| drop(lines.remove(at))), row);
        assert_eq!(after(&|lines| lines.swap(at, at + 1)), row);
        assert_eq!(after(&|lines| lines.insert(at, lines[at].clone())), row + 1);
        assert_eq!(after(&|lines| lines.truncate(at)), row);
        assert_eq!(after(&|lines| drop(lines.drain(at..ROWS as usize))), row);
    }
    assert_eq!(after(&|lines| drop(lines.pop())), ROWS + 1);
    assert_eq!(after(&|lines| lines[10] = foreign_checkpoint.into()), ROWS);
    let signed_for_nine = |lines: &mut Vec<String>| {
        let [ninth, mut end]: [Value; 2] = [8, 10].map(|at| serde_json::from_str(&lines[at]).unwrap());
        end["checkpoint"] = json!({ "rows": 9, "hash": ninth["hash"] });
        lines.splice(9.., [end.to_string()]);
    };
    assert_eq!(after(&signed_for_nine), ROWS);
}

#[tokio::test]
async fn an_export_that_tools_have_reformatted_still_verifies() {
    let desk = busy_desk().await;
    let (export, signer) = (desk.export().await, desk.gate.verify_audit().await.unwrap().signer);
    let sorted = |line: &str| {
        let mut row: Value = serde_json::from_str(line).unwrap();
        row.sort_all_objects();
        format!("{row}\n")
    };
    for copy in [
        export.replace('\n', "\r\n"),
        format!("\u{feff}{}", export.replace('\n', "\n\n")),
        export.trim_end().to_owned(),
        export.lines().map(sorted).collect(),
        export.replace("\":", "\": ").replace('李', "\\u674e"),
    ] {
        assert_ne!(copy, export);
        let verified = verify_export(copy.as_bytes()).unwrap();
        assert_eq!((verified.rows, &verified.signer), (ROWS, &signer));
    }
}

#[tokio::test]
async fn equal_inputs_have_unequal_hashes_that_only_the_store_can_match() {
    let desk = Desk::new().await;
    let mut rows = Vec::new();
    for _ in 0..2 {
        desk.ask(reply(1, "Zebrawood, then.")).await;
        rows.push(desk.last_row().await);
    }
    assert_ne!(rows[0].inputs_hash, rows[1].inputs_hash);
    assert!(!desk.export().await.contains("Zebrawood"));
    for (text, matches) in [("Zebrawood, then.", true), ("Zebrawood, then", false)] {
        let inputs = json!({ "text": text, "reply_to": "mail:1" });
        assert_eq!(desk.gate.inputs_match(rows[0].id, &inputs).await, Ok(matches));
    }
}
