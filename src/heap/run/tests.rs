use super::*;
use crate::{
    analysis::{Tally, ValueCount},
    heap::{Periodicity, Theorem, engines::Engine, kernel::Kernel},
    support::Limit,
};

fn with_reach(code: &str, reach: usize) -> Run {
    Run { reach, ..Run::new(code.parse().unwrap()) }
}

/// A kernel keeps every value, and knows of no period.
fn kernel(code: &str, len: usize) -> Kernel {
    let mut kernel = Kernel::new(code.parse::<HeapGame>().unwrap().kernel_rules().unwrap());
    kernel.extend(len, &Limits::new()).unwrap();
    kernel
}

fn whole(code: &str, len: usize) -> Values {
    kernel(code, len).values().part(0..len)
}

fn read(run: &Run, heaps: Range<usize>) -> Values {
    let mut values = Values::default();
    let append = |buffer: &Values, part| {
        values.append(buffer, part);
        Ok(())
    };
    run.visit(heaps, &Limits::new(), append).unwrap();
    values
}

fn reloaded(run: &Run) -> Run {
    Run::restore(run.game.clone(), run.saved(), &Limits::new()).unwrap()
}

/// Checks each step's values, and counts the windows that were widened and that were given up.
fn follow(code: &str, reach: usize, len: usize) -> (usize, usize) {
    let mut run = with_reach(code, reach);
    let expected = whole(code, len);
    let mut widened = 0;
    let mut given_up = 0;
    while run.len() < len && run.proved().is_none() {
        let start = run.len();
        let reach = run.reach;
        let had_window = run.has_forgotten();
        run.step(len, &Limits::new()).unwrap();
        let heaps = start.min(run.len())..run.len().min(len);
        assert!(read(&run, heaps.clone()) == expected.part(heaps), "{code} from {start}");
        widened += usize::from(had_window && run.has_forgotten() && run.reach > reach);
        given_up += usize::from(had_window && !run.has_forgotten());
    }
    let heaps = 0..run.len().min(len);
    assert!(read(&reloaded(&run), heaps.clone()) == expected.part(heaps), "{code}");
    (widened, given_up)
}

/// 0.454 has no rare heap after 124, so only a far witness can widen its window.
#[test]
fn a_witness_out_of_reach_widens_the_window() {
    let (widened, given_up) = follow("0.454", 1024, 3_000_000);
    assert!(widened > 0 && given_up == 0, "{widened}, {given_up}");
}

/// 0.4504 first has the value 64 long after its window has opened.
#[test]
fn a_value_with_a_new_bit_keeps_the_window() {
    let first = whole("0.4504", 1 << 19).iter().position(|value| value == 64).unwrap();
    assert!(first > 1 << 18, "{first}");
    assert_eq!(follow("0.4504", 1 << 16, first + 1000).1, 0);
}

/// The window is opened in a lull between rare heaps, sooner than a run would dare.
#[test]
fn a_late_rare_heap_brings_every_value_back() {
    let len = 20_000;
    let limits = Limits::new();
    let mut lulls = 0;
    for code in ["0.106", "0.104", "0.054", "0.454", "0.16", "0.56", "0.127"] {
        let kernel = kernel(code, len);
        let game = code.parse::<HeapGame>().unwrap();
        let ((mask, _), expected) = (kernel.sparse_space().unwrap(), kernel.values());
        let rare: Vec<_> = (1..len).filter(|&n| !mask.is_common(n, expected.get(n))).collect();
        for pair in rare.windows(2).filter(|pair| pair[1] >= 2 * (pair[0] + 6)) {
            let rules = game.kernel_rules().unwrap();
            let late = pair[1];
            let history = History::new(rules, (mask, pair[0]), expected, late);
            let reach = history.width();
            let window = Window::new(history, reach, late, None, &limits).unwrap();
            let mut run = Run::with(reach, Kept::Window(Box::new(window)), game.clone());
            while run.has_forgotten() {
                run.step(len, &limits).unwrap();
                assert_eq!(run.len(), late, "{code}");
            }
            while run.len() < len {
                run.step(len, &limits).unwrap();
            }
            assert!(read(&run, 0..len) == expected.part(0..len), "{code}");
            lulls += 1;
        }
    }
    assert!(lulls > 0);
}

#[test]
#[ignore = "slow"]
fn windows_match_whole_sequences() {
    for code in ["0.106", "0.104", "0.054", "4.404", "0.354", "0.16", "0.56", "0.127", "4!.0"] {
        follow(code, 512, 300_000);
    }
}

#[test]
fn a_window_gives_the_least_period_and_preperiod() {
    let games =
        [("0.16", [105_351, 149_459]), ("0.56", [326_640, 144]), ("0.354", [10_061_916, 1180])];
    for (code, expected) in games {
        let limits = Limits::new();
        let mut run = with_reach(code, 1024);
        let (verdict, heaps) = run.search(Some(1 << 30), &limits).unwrap();
        let Periodicity::Proved { period, theorem, .. } = verdict else { panic!("{verdict:?}") };
        assert_eq!(([period.preperiod, period.period], theorem), (expected, Theorem::SparseWindow));

        // The verdict depends on the limit, not on how far the run has been.
        let mut verdict = |last| run.search(Some(last), &limits).unwrap().0;
        assert_eq!(verdict(heaps - 1).status(), "proved");
        assert_eq!(verdict(heaps - 2).status(), "apparent");
        assert_eq!(verdict(expected[0] + expected[1]).status(), "none");
        if heaps < 1 << 20 {
            let fresh = with_reach(code, 1024).search(Some(heaps - 2), &limits).unwrap().0;
            assert_eq!(fresh, verdict(heaps - 2));
        }
    }
}

#[test]
#[ignore = "slow"]
fn counts_match_through_windows_periods_and_stops() {
    let first = 1001;
    let len = 1_500_000;
    for code in ["0.16", "0.56", "0.106", "0.77"] {
        let mut expected = std::collections::BTreeMap::new();
        for (heap, value) in (0..).zip(whole(code, len).iter().map(u64::from)).skip(first as usize)
        {
            let new = ValueCount { value, count: 0, first: heap, last: heap };
            let row = expected.entry((value, heap % 2)).or_insert(new);
            (row.count, row.last) = (row.count + 1, heap);
        }
        let mut expected: Vec<_> = expected.into_values().collect();
        expected.sort_by_key(|row| (row.value, row.first));

        let mut run = with_reach(code, 1024);
        let mut tally = Tally::new(first);
        let mut slice = std::time::Duration::from_micros(100);
        while let Err(error) = tally.count_to(len as u64 - 1, &mut run, &Limits::new().slice(slice))
        {
            assert!(matches!(error, Error::Limit(Limit::Cancelled)));
            (run, slice) = (reloaded(&run), slice * 3 / 2);
        }
        assert_eq!(tally.rows(), expected, "{code}");
    }
}

#[test]
fn every_engine_goes_on_from_what_it_saved() {
    let codes = [
        "0.007",
        "0.F6",
        "0.4[06]",
        "0.1[C7]",
        "0.F!7",
        "0.{2+}?",
        "allbut:squares",
        "subtraction:primes",
    ];
    for code in codes {
        let compute = |run: &mut Run, len| {
            run.whole().unwrap().value(len, &Limits::new()).unwrap();
        };
        let mut unbroken = with_reach(code, REACH);
        let mut run = with_reach(code, REACH);
        let last = if code == "0.007" { 5000 } else { 300 };
        compute(&mut unbroken, last);
        for len in [0, 1, 9, 100, last / 2, last] {
            run = reloaded(&run);
            compute(&mut run, len);
        }
        assert!(read(&run, 0..last as usize) == read(&unbroken, 0..last as usize), "{code}");
    }
}

/// Short reaches make windows, and landmarks, in games that are quick to solve.
#[test]
fn a_window_gives_a_certificate_that_holds() {
    let limits = Limits::new();
    for (code, reach) in [("0.56", 1 << 12), ("0.16", 1 << 15), ("0.1345", 1 << 12)] {
        let mut run = with_reach(code, reach);
        let (verdict, heaps) = run.search(Some(10_000_000), &limits).unwrap();
        let Periodicity::Proved { period, theorem, .. } = verdict else { panic!("{code}") };
        assert_eq!(theorem, Theorem::SparseWindow, "{code}");
        let proof = run.certify(period, theorem, heaps, &limits).unwrap();
        let found = crate::certificate::verify(&proof, 0, 1, &limits).unwrap();
        assert_eq!((found.fault, found.heaps), (None, 0..heaps), "{code}");
    }
}

#[test]
fn a_scout_sees_the_cycle_that_a_search_proves_and_verifies_nothing() {
    let limits = Limits::new();
    for (code, settled) in [("0.16", 254_810), ("0.56", 326_784), ("0.354", 10_063_096)] {
        let mut run = with_reach(code, 1024);
        while !run.has_forgotten() {
            run.step(usize::MAX, &limits).unwrap();
        }
        let verified = run.len();
        assert_eq!(run.scout(settled / 2, &limits).unwrap(), None, "{code}");
        let last = run.scout(2 * settled, &limits).unwrap().expect(code);
        assert_eq!((run.len(), run.proved()), (verified, None), "{code}");
        assert_eq!(last + 1, settled + (run.reach + code.len() - 2) as u64, "{code}");
    }
}
