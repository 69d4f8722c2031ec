//! The file: the same bytes however it was made, and refused when damaged.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::files::IfExists;
use tfe_solve::{Formation, Problem, SolveError, SolvedTable, Solver};

use crate::support::{fixture, problem, scratch, solve_at};

const FORMAT_1: &str = "format-1.table";

fn small() -> Problem {
    problem("......ffffffffff", 16)
}

#[test]
fn format_1_opens_and_is_what_any_number_of_threads_writes() {
    let table = SolvedTable::open(fixture(FORMAT_1)).unwrap();
    assert_eq!((table.problem(), table.positions()), (&small(), 766));
    assert!((table.start().unwrap() - 0.415_667).abs() < 1e-6);
    for threads in [1, 3] {
        let (folder, path) = scratch();
        solve_at(&small(), &path, IfExists::Fail, threads).unwrap();
        assert!(fs::read(path).unwrap() == fs::read(fixture(FORMAT_1)).unwrap());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn work_that_is_stopped_or_dies_again_and_again_ends_in_the_same_bytes() {
    let (_folder, path) = scratch();
    for attempt in 0.. {
        let solver = Solver::new(small(), &path, IfExists::Resume, 1 + attempt % 3).unwrap();
        let (cancelled, mut layers) = (AtomicBool::new(false), 0);
        let report = |_| {
            layers += 1;
            // Unwinding saves nothing, like a kill.
            if layers == 9 && attempt % 2 == 1 {
                std::panic::resume_unwind(Box::new(()));
            }
            cancelled.store(layers == 13, Ordering::Relaxed);
        };
        match catch_unwind(AssertUnwindSafe(|| solver.run(&cancelled, report))) {
            Ok(Ok(_)) => {
                assert!(attempt > 8);
                break;
            }
            Ok(Err(error)) => assert!(matches!(error, SolveError::Cancelled), "{error}"),
            Err(_) => {}
        }
        let refusal =
            |problem, if_exists| solve_at(&problem, &path, if_exists, 1).unwrap_err().to_string();
        assert!(refusal(small(), IfExists::Fail).contains("an unfinished table exists"));
        assert!(refusal(problem("44", 16), IfExists::Resume).contains("not 44 to 16"));
    }
    assert!(fs::read(&path).unwrap() == fs::read(fixture(FORMAT_1)).unwrap());
    assert!(solve_at(&small(), &path, IfExists::Resume, 1).is_ok());
    assert!(solve_at(&small(), &path, IfExists::Fail, 1).is_err());
    assert!(solve_at(&problem("44", 16), &path, IfExists::Resume, 1).is_err());
}

/// Stops a solver that replaces `path`, once it has written a part of the table.
fn begin_to_replace(problem: &Problem, path: &Path) {
    let cancelled = AtomicBool::new(false);
    let solver = Solver::new(problem.clone(), path, IfExists::Overwrite, 1).unwrap();
    let stopped = solver.run(&cancelled, |done| cancelled.store(!done.listing, Ordering::Relaxed));
    assert!(matches!(stopped, Err(SolveError::Cancelled)));
    assert!(path.with_extension("table.partial").exists());
}

#[test]
fn resuming_a_replacement_leaves_only_the_table() {
    let (folder, path) = scratch();
    solve_at(&small(), &path, IfExists::Fail, 1).unwrap();
    begin_to_replace(&small(), &path);
    solve_at(&small(), &path, IfExists::Resume, 1).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn resuming_keeps_a_table_with_a_cut_off_unless_it_was_being_replaced() {
    let (_folder, path) = scratch();
    let released = fs::read(fixture("cut-off-2x3-64.table")).unwrap();
    fs::write(&path, &released).unwrap();
    let problem = Problem::target(Formation::whole_board(2, 3).unwrap(), 64).unwrap();
    let kept = solve_at(&problem, &path, IfExists::Resume, 1).unwrap().checksum();
    assert!(fs::read(&path).unwrap() == released);
    begin_to_replace(&problem, &path);
    assert_ne!(solve_at(&problem, &path, IfExists::Resume, 1).unwrap().checksum(), kept);
}

#[test]
fn a_changed_or_cut_file_is_refused_by_name() {
    let (_folder, path) = scratch();
    let whole = fs::read(fixture(FORMAT_1)).unwrap();
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let message = SolvedTable::open(&path).unwrap_err().to_string();
        assert!(message.contains("test.table"), "{message}");
        message
    };
    for place in (12..whole.len()).step_by(whole.len() / 40).chain(whole.len() - 20..whole.len()) {
        let mut changed = whole.clone();
        changed[place] ^= 4;
        assert!(refusal(&changed).contains("damaged"));
        assert!(refusal(&whole[..place]).contains("damaged"));
    }
    assert!(refusal(b"").contains("not a table"));
    assert!(refusal(b"{\"tfe_record\":1}").contains("not a table"));
    assert!(
        refusal(&[b"tfetable\x02\0\0\0", &whole[12..]].concat())
            .contains("format 2, which needs a newer tfe")
    );
}

#[test]
fn damage_after_opening_fails_the_look_up() {
    let (_folder, path) = scratch();
    let mut bytes = fs::read(fixture(FORMAT_1)).unwrap();
    fs::write(&path, &bytes).unwrap();
    let table = SolvedTable::open(&path).unwrap();
    bytes[12..].iter_mut().step_by(7).for_each(|byte| *byte ^= 1);
    fs::write(&path, &bytes).unwrap();
    assert!(table.start().unwrap_err().to_string().contains("damaged"));
}

#[test]
fn work_that_cannot_fit_is_refused_and_leaves_nothing() {
    let (folder, path) = scratch();
    for (formation, target, cause) in
        [("free12", 256, "MB of disk"), ("..../..../..../..ff", 8192, "too many positions")]
    {
        let message = solve_at(&problem(formation, target), &path, IfExists::Fail, 1)
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
