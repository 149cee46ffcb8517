//! Database files that are corrupt, read-only, locked or from a later release.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use pacarena_tests::endurance::deployment::Node;
use pacarena_tests::endurance::kills::DATABASE_OF_0_1;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use super::{folder_from_0_1, people, player, score_and_leave, wait_for_health, wait_for_score};

const PAGE_BYTES: usize = 4_096;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn only_their_owner_can_read_the_files_even_those_from_0_1() {
    for data in [TempDir::new().unwrap(), folder_from_0_1()] {
        let node = Node::start_on(data, &[]);
        node.site().make_room(json!({}));
        let files = fs::read_dir(&node.data).unwrap();
        let modes = Vec::from_iter(
            files.map(|file| file.unwrap().metadata().unwrap().permissions().mode() & 0o777),
        );
        assert_eq!(modes, [0o600; 4]);
    }
}

#[test]
fn a_corrupt_file_is_set_aside_and_saving_goes_on_in_a_new_one() {
    let mut bad_tables = DATABASE_OF_0_1.to_vec();
    bad_tables[2 * PAGE_BYTES..].fill(0xa5);
    for corrupt in [b"not a database".repeat(500), bad_tables] {
        let data = TempDir::new().unwrap();
        fs::write(data.path().join("server.sqlite"), &corrupt).unwrap();
        let mut node = Node::start_on(data, &[]);
        let site = node.site();
        let code = site.make_room(json!({})).code;
        score_and_leave(&site, "Cy");
        wait_for_score(&site, "Cy");
        node.stop();
        node.start_again();
        assert_eq!(people(&site, "party"), ["Cy"]);
        site.try_join(&code, player("")).unwrap();
        let files = fs::read_dir(&node.data)
            .unwrap()
            .map(|file| file.unwrap().path());
        let mut aside = files.filter(|path| path.to_str().unwrap().contains(".corrupt-"));
        let tail = &corrupt[corrupt.len() - PAGE_BYTES..];
        assert!(aside.any(|path| {
            fs::read(path)
                .unwrap()
                .windows(PAGE_BYTES)
                .any(|page| page == tail)
        }));
    }
}

#[test]
fn a_read_only_file_serves_its_scores_and_is_written_once_it_can_be() {
    let data = folder_from_0_1();
    set_mode(&data.path().join("server.sqlite"), 0o400);
    set_mode(data.path(), 0o500);
    let node = Node::start_on(data, &["--metrics=127.0.0.1:0"]);
    let site = node.site();
    assert_eq!(people(&site, "party"), ["Ada", "Ada"]);
    assert_eq!(
        site.get(&format!("/api/replays/{}", site.scores("party")[0].replay))
            .status,
        200
    );
    wait_for_health(&site, "degraded");
    let metrics = node.process.word_after("metrics at ");
    let page = pacarena_tests::wire::http()
        .get(metrics)
        .call()
        .unwrap()
        .body_mut()
        .read_to_string();
    assert!(page.unwrap().contains("pacarena_store_saving 0"));
    score_and_leave(&site, "Cy");
    assert_eq!(fs::read(node.file()).unwrap(), DATABASE_OF_0_1);
    set_mode(&node.file(), 0o600);
    set_mode(node.data.path(), 0o700);
    wait_for_score(&site, "Cy");
    wait_for_health(&site, "ok");
}

#[test]
fn a_locked_file_serves_its_scores_and_rooms_and_is_written_once_it_is_free() {
    let mut node = Node::start_on(folder_from_0_1(), &[]);
    let site = node.site();
    let code = site.make_room(json!({})).code;
    node.stop();
    let other_program = Connection::open(node.file()).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
    node.start_again();
    assert_eq!(people(&site, "party"), ["Ada", "Ada"]);
    site.try_join(&code, player("")).unwrap();
    score_and_leave(&site, "Cy");
    wait_for_health(&site, "degraded");
    drop(other_program);
    wait_for_score(&site, "Cy");
    wait_for_health(&site, "ok");
}

#[test]
fn a_later_releases_file_is_left_as_it_is() {
    let data = folder_from_0_1();
    let file = data.path().join("server.sqlite");
    Connection::open(&file)
        .unwrap()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    let before = fs::read(&file).unwrap();
    let mut node = Node::start_on(data, &[]);
    node.process.word_after("from a newer ");
    node.site()
        .try_join(&node.site().make_room(json!({})).code, player(""))
        .unwrap();
    wait_for_health(&node.site(), "degraded");
    node.stop();
    assert_eq!(fs::read(&file).unwrap(), before);
}
